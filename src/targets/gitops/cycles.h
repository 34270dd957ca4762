#pragma once

#include "targets/gitops/follower.h"

namespace preroll::targets::gitops {

/// Warns if `object`, in the target of `holder`, defines a target that leads to that one. To apply itself is usual.
void reportCycle(const Object& object, const Follower::Task& defined, const Follower::Task* holder,
                 Diagnostics& diagnostics);

/// Why a definer in the target of `parent` must not be followed; empty if it may.
std::string reasonToStopAt(const Object& definer, const Follower::Task* parent);

/// Warns of each ring of `dependsOn`, in which Flux applies nothing.
void reportDeadlocks(const std::deque<Follower::Task>& tasks, Diagnostics& diagnostics);

}  // namespace preroll::targets::gitops
