#pragma once

#include <string>
#include <vector>

#include "plan/situation.h"
#include "plan/surroundings.h"

namespace preroll::plan {

/// Fills a fresh situation with the revisions and pods that were read from a cluster. Where those are not among the
/// surroundings, the workload's status stands in for them.
void observe(Situation& situation, const Object& workload, const Surroundings& surroundings, const api::Server& server,
             Arena& arena, std::vector<std::string>& assumptions);

/// Adds pods to a bare ReplicaSet. One that runs other images than the template has a revision of its own.
void addBarePods(Situation& situation, std::span<const Object* const> pods);

}  // namespace preroll::plan
