#pragma once

#include <variant>

#include "plan/situation.h"
#include "scenario/scenario.h"

// What kubectl's commands do to the stored workload.
namespace preroll::scenario {
using namespace plan;

/// The live object after an apply: it remembers the manifest, for the next apply to merge against.
Object asApplied(const Object& stored, const Object& manifest, Arena& arena);

/// The object after `set image`, `scale`, or `rollout pause`, `resume` or `restart`.
std::variant<Object, Refusal> afterCommand(const Situation& situation, const Command& command, Arena& arena);

}  // namespace preroll::scenario
