#include "plan/spec.h"

#include <algorithm>

#include "api/int_or_percent.h"

namespace preroll::plan {
namespace {

Budget budgetOf(const Field& field, Budget fallback) {
  const auto written = api::IntOrPercent::of(field);
  return written ? Budget{std::clamp<Count>(written->value, 0, largestCount), written->isPercent} : fallback;
}

StrategyType strategyTypeOf(WorkloadKind kind, std::string_view type) {
  if (kind == WorkloadKind::replicaSet) return StrategyType::none;
  if (kind == WorkloadKind::deployment)
    return type == "Recreate" ? StrategyType::recreate : StrategyType::rollingUpdate;
  return type == "OnDelete" ? StrategyType::onDelete : StrategyType::rollingUpdate;
}

}  // namespace

Field strategyFieldOf(const Object& workload) {
  return workload["spec"][workload.kind == "Deployment" ? "strategy" : "updateStrategy"];
}

model::Spec specOf(const Object& workload, const api::Server& server) {
  const Field written = workload["spec"];
  const Field strategy = strategyFieldOf(workload);
  const Field rolling = strategy["rollingUpdate"];
  model::Spec spec;
  spec.kind = cluster::workloadKindOf(workload).value_or(WorkloadKind::deployment);
  const bool deployment = spec.kind == WorkloadKind::deployment;
  spec.replicas = spec.kind == WorkloadKind::daemonSet ? assumedNodes : countOf(written["replicas"], 1);
  spec.strategy = strategyTypeOf(spec.kind, strategy["type"].string());
  spec.maxSurge = budgetOf(rolling["maxSurge"], deployment ? Budget{25, true} : Budget{0});
  spec.maxUnavailable = budgetOf(rolling["maxUnavailable"], deployment ? Budget{25, true} : Budget{1});
  spec.historyLimit = std::clamp<Count>(written["revisionHistoryLimit"].integer(10), -1, largestCount);
  spec.paused = deployment && written["paused"].isTrue();
  if (spec.kind == WorkloadKind::statefulSet) {
    spec.parallel = written["podManagementPolicy"].string() == "Parallel";
    spec.firstOrdinal = countOf(written["ordinals"]["start"]);
    spec.partition = countOf(rolling["partition"]);
    if (!rolling && !strategy["type"].string().empty()) spec.partition.reset();
    spec.maxUnavailableGate = server.gate("MaxUnavailableStatefulSet");
    if (!spec.maxUnavailableGate) spec.maxUnavailable = {1};
  }
  return spec;
}

Strategy strategyOf(const model::Spec& spec) {
  const model::Allowance allowance = allowanceOf(spec);
  return {spec.strategy, allowance.surge,     allowance.unavailable,
          spec.maxSurge, spec.maxUnavailable, spec.partition.value_or(0),
          spec.parallel};
}

std::optional<Count> progressDeadlineOf(const Object& workload) {
  const Count seconds = countOf(workload["spec"]["progressDeadlineSeconds"], 600);
  return workload.kind == "Deployment" && seconds != largestCount ? std::optional(seconds) : std::nullopt;
}

}  // namespace preroll::plan
