#pragma once

#include <optional>
#include <vector>

#include "model/controller.h"
#include "plan/planner.h"
#include "plan/situation.h"

namespace preroll::plan {

/// Adds a step for each write and each pod of the events, and clears them.
void appendSteps(const model::Spec& spec, model::Events& events, std::vector<Step>& steps);

/// Fills in the plan's final counts, history, conditions and outcome.
void describeEnd(const Situation& situation, const model::State& end, Plan& plan);

/// Fills in what happens if no pod of the wanted template becomes ready from here on.
void describeFailure(const Situation& situation, Plan& plan);

/// Runs the controller from the situation, and fills in all that follows from that.
void predict(const Situation& situation, const Options& options, Plan& plan);

/// The worst that replacing every pod does to availability, at any size that the autoscaler allows.
AutoscaledRange worstOverRange(model::Spec spec, const Object& autoscaler);

}  // namespace preroll::plan
