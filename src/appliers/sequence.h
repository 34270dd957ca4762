#pragma once

#include <vector>

#include "appliers/step.h"
#include "validate/custom_schemas.h"

namespace preroll::appliers {

/// What is done about each object of a target, and by whom: the new side's in order, then those that are gone.
/// `givenSchemas` are those of the kinds that the cluster is said to have.
std::vector<Step> stepsFor(const TargetChange& change, bool hasOldSide, const validate::CustomSchemas& givenSchemas);

}  // namespace preroll::appliers
