#pragma once

#include "plan/options.h"
#include "plan/room/room.h"

namespace preroll::plan {

/// Fills in the final counts, history, conditions and outcome, but not the reason of a stall.
void describeEnd(const WorkloadState& current, const model::State& end, Forecast& forecast);

/// Fills in what happens if no pod of the wanted template becomes ready from here on.
void describeFailure(const WorkloadState& current, const Limits& limits, Forecast& forecast);

/// Runs the controller from the current state until it has nothing left to do.
Forecast forecastIn(const Room& room, const Options& options, Assumptions& assumptions);

/// Notes what was taken for granted about the nodes.
void describeNodes(const Room& room, Assumptions& assumptions);

/// The worst that replacing every pod does to availability, at any size that the autoscaler allows.
AutoscaledRange worstOverRange(model::Spec spec, const api::Autoscaler& autoscaler);

}  // namespace preroll::plan
