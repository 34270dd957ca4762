#pragma once

#include <span>

#include "manifest/target.h"

namespace preroll::engine {

/// Warns of each object that a release gains while another release of the run has it. Only a cluster can tell whether
/// the two meet, so this is no error. Without an old side, only declared targets are compared.
void reportSharedObjects(std::span<const TargetChange> changes, bool hasOldSide, Diagnostics& diagnostics);

}  // namespace preroll::engine
