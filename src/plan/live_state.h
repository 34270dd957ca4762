#pragma once

#include <string>
#include <vector>

#include "cluster/owners.h"
#include "plan/workload_state.h"

namespace preroll::plan {

/// Fills `current`, which has no pods yet, with the revisions and pods that were read from a cluster. Where those are
/// not in the input, the workload's status stands in for them.
void readLiveState(WorkloadState& current, const Object& workload, const cluster::Owners& owners,
                   const api::Server& server, Arena& arena, Assumptions& assumptions);

/// Adds pods to a bare ReplicaSet. One that runs other images than the template has a revision of its own.
void addBarePods(WorkloadState& current, std::span<const Object* const> pods);

}  // namespace preroll::plan
