#include "rules/index/workload.h"

#include <algorithm>
#include <limits>

#include "api/int_or_percent.h"
#include "model/state.h"
#include "plan/planner.h"

namespace preroll::rules {
namespace {

using plan::StrategyType;
using plan::WorkloadKind;

constexpr std::int64_t assumedNodes = 3;

/// Holds a count to what the API can store, so that sums and products of counts stay in range.
std::int64_t storable(std::int64_t count) {
  return std::clamp<std::int64_t>(count, 0, std::numeric_limits<std::int32_t>::max());
}

std::int64_t replicasOf(const Workload& workload, const plan::Options& options) {
  if (workload.kind == WorkloadKind::daemonSet) return options.nodes.value_or(assumedNodes);
  if (const Field written = workload.spec()["replicas"]) return written.integer(0);
  return options.replicas.value_or(workload.autoscaler != nullptr ? minReplicasOf(*workload.autoscaler) : 1);
}

plan::Strategy strategyOf(const Workload& workload, const api::Server& server) {
  if (workload.kind == WorkloadKind::replicaSet) return {StrategyType::none};
  const Field strategy = workload.strategyField();
  const std::string_view type = strategy["type"].string();
  if (type == "Recreate") return {StrategyType::recreate};
  if (type == "OnDelete") return {StrategyType::onDelete};

  const Field rolling = strategy["rollingUpdate"];
  const bool deployment = workload.isDeployment();
  const auto budget = [&](std::string_view key, model::Budget fallback) {
    const auto written = api::IntOrPercent::of(rolling[key]);
    return written ? model::Budget{storable(written->value), written->isPercent} : fallback;
  };
  constexpr model::Budget quarter{25, true};
  const model::Allowance allowance = model::allowanceOf({
      .kind = *workload.kind,
      .replicas = workload.replicas,
      .maxSurge = budget("maxSurge", deployment ? quarter : model::Budget{0}),
      .maxUnavailable = budget("maxUnavailable", deployment ? quarter : model::Budget{1}),
      .maxUnavailableGate = !deployment && rolling["maxUnavailable"] && server.gate("MaxUnavailableStatefulSet"),
  });
  return {StrategyType::rollingUpdate, allowance.surge, allowance.unavailable};
}

}  // namespace

Field Workload::unavailabilityField() const {
  if (strategy.type == StrategyType::recreate) return strategyField()["type"];
  const Field limit = strategyField()["rollingUpdate"]["maxUnavailable"];
  return limit ? limit : spec()["replicas"];
}

Field Workload::oldTemplate() const {
  if (rollsNow() && plan->before != nullptr) return (*plan->before)["spec"]["template"];
  return *podTemplate;
}

std::int64_t Workload::partition() const {
  if (kind != WorkloadKind::statefulSet) return 0;
  return storable(strategyField()["rollingUpdate"]["partition"].integer(0));
}

std::int64_t Workload::takenDown() const {
  if (strategy.type == StrategyType::recreate) return replicas;
  if (!isRolling()) return 0;
  return std::max<std::int64_t>(0, std::min(strategy.maxUnavailable, replicas - partition()));
}

const Node* podTemplateOf(const Object& object) {
  if (object.is("", "Pod")) return object.root;
  if (object.group.empty() && object.kind != "ReplicationController") return nullptr;
  const Field spec = object.is("batch", "CronJob") ? object["spec"]["jobTemplate"]["spec"] : object["spec"];
  const Field podTemplate = spec["template"];
  return podTemplate["spec"]["containers"].items().empty() ? nullptr : podTemplate.node();
}

std::optional<WorkloadKind> plannedKindOf(const Object& object) {
  if (object.group != "apps") return {};
  if (object.kind == "Deployment") return WorkloadKind::deployment;
  if (object.kind == "StatefulSet") return WorkloadKind::statefulSet;
  if (object.kind == "DaemonSet") return WorkloadKind::daemonSet;
  if (object.kind == "ReplicaSet") return WorkloadKind::replicaSet;
  return {};
}

bool isCustomResource(const Object& object) {
  return object.group.find('.') != std::string_view::npos && !object.group.ends_with(".k8s.io");
}

bool isLive(const Object& object) { return !object["metadata"]["uid"].string().empty(); }

std::int64_t minReplicasOf(const Object& autoscaler) {
  const Field minimum = autoscaler["spec"][autoscaler.kind == "ScaledObject" ? "minReplicaCount" : "minReplicas"];
  return std::max<std::int64_t>(1, minimum.integer(1));
}

void resolveNumbers(Workload& workload, const plan::Options& options) {
  if (!workload.kind) return;
  if (workload.rollsNow()) {
    workload.replicas = storable(workload.plan->replicas);
    workload.strategy = workload.plan->strategy;
  } else {
    workload.replicas = storable(replicasOf(workload, options));
    workload.strategy = strategyOf(workload, options.server);
  }
}

}  // namespace preroll::rules
