#pragma once

#include <vector>

#include "targets/side.h"

namespace preroll::targets {

/// Pairs each target with its old self. The results point into the inputs' manifests.
std::vector<TargetChange> pairTargets(const Side& before, const Side& after);

}  // namespace preroll::targets
