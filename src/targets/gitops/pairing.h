#pragma once

#include <string>
#include <vector>

#include "targets/side.h"

namespace preroll::targets::gitops {

/// What a delivered target and its old self have in common.
std::string keyOfDelivery(const Delivery& delivery, const Side& side);

/// Adds a change for each delivered target of either side. `changes` has those of the other targets.
void pairDelivered(const Side& before, const Side& after, std::vector<TargetChange>& changes);

}  // namespace preroll::targets::gitops
