#pragma once

#include <vector>

#include "targets/side.h"

namespace preroll::targets {

/// The old side of a chart that is yet to be rendered; null if it has none. `after` need only have its folder.
const Target* formerChart(const Side& before, const Side& after, const Target& chart);

/// Pairs each target with its old self. The results point into the inputs' manifests.
std::vector<TargetChange> pairTargets(const Side& before, const Side& after);

}  // namespace preroll::targets
