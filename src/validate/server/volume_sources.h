#pragma once

#include "validate/server/checker.h"

namespace preroll::validate::server {

enum class VolumeHolder { pod, persistentVolume };

/// The member of a pod's volume or a PersistentVolume's spec that says where the data is. Reports a second one.
Field chosenVolumeSource(Checker& check, const Field& holder);

/// The sources that both may have: disks, network file systems, host paths and CSI. Passes over any other.
void checkStorageSource(Checker& check, const Field& source, VolumeHolder holder);

/// The spec of a PersistentVolumeClaim, or of a template for one.
void checkClaimSpec(Checker& check, const Field& spec);

}  // namespace preroll::validate::server
