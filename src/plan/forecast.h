#pragma once

#include "model/controller.h"
#include "plan/limits.h"
#include "plan/options.h"
#include "plan/workload_state.h"

namespace preroll::plan {

/// Adds a step for each write and each pod of the events, and clears them.
void appendSteps(const model::Spec& spec, model::Events& events, std::vector<Step>& steps);

/// Fills in the final counts, history, conditions and outcome.
void describeEnd(const WorkloadState& current, const model::State& end, const Limits& limits, Forecast& forecast);

/// Fills in what happens if no pod of the wanted template becomes ready from here on.
void describeFailure(const WorkloadState& current, const Limits& limits, Forecast& forecast);

/// Runs the controller from the current state until it has nothing left to do.
Forecast forecastFrom(const WorkloadState& current, const Limits& limits, const Options& options,
                      Assumptions& assumptions);

/// The worst that replacing every pod does to availability, at any size that the autoscaler allows.
AutoscaledRange worstOverRange(model::Spec spec, const api::Autoscaler& autoscaler);

}  // namespace preroll::plan
