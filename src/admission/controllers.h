#pragma once

#include <optional>

#include "admission/request.h"

// The requests that a workload's controller makes. `workload` is as the server stores it.
namespace preroll::admission {

/// For a pod of that template.
Request podRequest(const Object& workload, const Node& podTemplate, const api::Server& server, Arena& arena);

/// For what stands between the workload and its pods: a Deployment's ReplicaSet, or a CronJob's Job.
std::optional<Request> ownerRequest(const Object& workload, const api::Server& server, Arena& arena);

/// For the claim that a StatefulSet makes of one of its templates.
Request claimRequest(const Object& workload, const Node& claimTemplate, const api::Server& server, Arena& arena);

}  // namespace preroll::admission
