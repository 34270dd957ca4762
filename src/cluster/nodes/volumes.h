#pragma once

#include <string>
#include <vector>

#include "cluster/surroundings.h"
#include "cluster/view.h"

// What a pod's claims mean for where it can run.
namespace preroll::cluster {

/// The PersistentVolume that a claim is bound to; null if that is not known.
const Object* boundVolumeOf(const Object& claim, const Surroundings& surroundings);

/// A pod's claim that not every pod can mount at once.
struct ExclusiveClaim {
  Field name;
  const Object* claim = nullptr;
  bool onePod = false;  ///< ReadWriteOncePod. Otherwise it is ReadWriteOnce, which pods on one node can share.
  bool isDisk = false;  ///< Its volume is known, and is one that is attached to a node.

  /// `ReadWriteOnce claim "data"`.
  std::string text() const;
  /// Whether it is a ReadWriteOnce claim whose class is named like a node's own disk, to which it ties every pod.
  bool isLocal() const;
};

/// Those among the pod's claims that the view has at that place, or the cluster. ReadWriteOnce is enforced only where a
/// volume is attached, so a claim whose volume is known not to be, as with NFS, is left out.
std::vector<ExclusiveClaim> exclusiveClaimsOf(const Field& pod, const Entry& entry, const View& view,
                                              const Surroundings& surroundings);

bool mountsClaim(const Field& pod, std::string_view claim);

}  // namespace preroll::cluster
