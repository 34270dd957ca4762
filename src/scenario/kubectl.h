#pragma once

#include <variant>

#include "plan/workload_state.h"
#include "scenario/scenario.h"

// What kubectl's commands do to the stored workload.
namespace preroll::scenario {

using plan::Refusal;
using plan::WorkloadKind;
using plan::WorkloadState;

/// The live object after an apply: it remembers the manifest, for the next apply to merge against.
Object asApplied(const Object& stored, const Object& manifest, Arena& arena);

/// The object after `set image`, `scale`, or `rollout pause`, `resume` or `restart`.
std::variant<Object, Refusal> afterCommand(const WorkloadState& current, const Command& command, Arena& arena);

}  // namespace preroll::scenario
