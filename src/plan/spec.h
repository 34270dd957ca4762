#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "api/server.h"
#include "cluster/workload.h"
#include "manifest/object.h"
#include "model/state.h"
#include "plan/plan.h"

// Reads workloads for the model. All of this works on a manifest as well as on a stored object, valid or not.
namespace preroll::plan {

using cluster::assumedNodes;
using cluster::countOf;
using cluster::largestCount;

/// `spec.strategy` or `spec.updateStrategy`.
Field strategyFieldOf(const Object& workload);

/// With template 0, and `assumedNodes` for a DaemonSet.
model::Spec specOf(const Object& workload, const api::Server& server);

Strategy strategyOf(const model::Spec& spec);

/// Nothing if it is not a Deployment, or has its deadline turned off.
std::optional<Count> progressDeadlineOf(const Object& workload);

}  // namespace preroll::plan
