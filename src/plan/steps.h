#pragma once

#include <span>
#include <vector>

#include "model/controller.h"
#include "plan/plan.h"

namespace preroll::plan {

/// Adds a step for each write and each pod of the events, and clears them.
void appendSteps(const model::Spec& spec, model::Events& events, std::vector<Step>& steps);

/// Whether a step only does to the next pod what the one before did, so that a report shows both as one.
bool continues(const Step& step, const Step& before);

/// A report numbers what the controller does, from 1. This is the number of its last act, or 0.
Count lastStepNumber(std::span<const Step> steps);

}  // namespace preroll::plan
