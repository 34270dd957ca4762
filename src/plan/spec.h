#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "api/server.h"
#include "manifest/object.h"
#include "model/state.h"
#include "plan/plan.h"

// Reads workloads for the model. All of this works on a manifest as well as on a stored object, valid or not.
namespace preroll::plan {

inline constexpr Count assumedNodes = 3;
inline constexpr Count largestCount = std::numeric_limits<std::int32_t>::max();

/// Nothing for a kind that has no plan.
std::optional<WorkloadKind> workloadKindOf(const Object& object);

/// An integer field, held to what the API can store and not negative.
Count countOf(const Field& field, Count fallback = 0);

/// `spec.strategy` or `spec.updateStrategy`.
Field strategyFieldOf(const Object& workload);

/// With template 0, and `assumedNodes` for a DaemonSet.
model::Spec specOf(const Object& workload, const api::Server& server);

Strategy strategyOf(const model::Spec& spec);

/// Nothing if it is not a Deployment, or has its deadline turned off.
std::optional<Count> progressDeadlineOf(const Object& workload);

/// What the scheduler sets aside for one pod, in thousandths.
Count milliRequestOf(const Field& podSpec, std::string_view resource);
/// The sum of its limits, by the same rule.
Count milliLimitOf(const Field& podSpec, std::string_view resource);

/// Seconds until the probes of the slowest container can be expected to have passed. Nothing without probes.
std::optional<Count> startupOf(const Field& podSpec);

}  // namespace preroll::plan
