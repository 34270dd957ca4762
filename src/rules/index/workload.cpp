#include "rules/index/workload.h"

#include <algorithm>

#include "plan/planner.h"
#include "plan/spec.h"

namespace preroll::rules {

using plan::StrategyType;

Field Workload::strategyField() const { return plan::strategyFieldOf(*object); }

Field Workload::unavailabilityField() const {
  if (strategy.type == StrategyType::recreate) return strategyField()["type"];
  const Field limit = strategyField()["rollingUpdate"]["maxUnavailable"];
  return limit ? limit : spec()["replicas"];
}

Field Workload::oldTemplate() const {
  if (rollsNow() && plan->before != nullptr) return (*plan->before)["spec"]["template"];
  return *podTemplate;
}

std::int64_t Workload::takenDown() const {
  if (strategy.type == StrategyType::recreate) return replicas;
  if (!isRolling()) return 0;
  return std::max<std::int64_t>(0, std::min(strategy.maxUnavailable, replicas - strategy.partition));
}

const Node* podTemplateOf(const Object& object) {
  if (object.is("", "Pod")) return object.root;
  if (object.group.empty() && object.kind != "ReplicationController") return nullptr;
  const Field spec = object.is("batch", "CronJob") ? object["spec"]["jobTemplate"]["spec"] : object["spec"];
  const Field podTemplate = spec["template"];
  return podTemplate["spec"]["containers"].items().empty() ? nullptr : podTemplate.node();
}

std::int64_t minReplicasOf(const Object& autoscaler) {
  const Field minimum = autoscaler["spec"][autoscaler.kind == "ScaledObject" ? "minReplicaCount" : "minReplicas"];
  return std::max<std::int64_t>(1, plan::countOf(minimum));
}

void resolveNumbers(Workload& workload, const plan::Options& options) {
  if (!workload.kind) return;
  if (workload.rollsNow()) {
    workload.replicas = workload.plan->replicas;
    workload.strategy = workload.plan->strategy;
    return;
  }
  model::Spec spec = plan::specOf(*workload.object, options.server);
  const Field written = workload.spec()["replicas"];
  if (workload.kind == plan::WorkloadKind::daemonSet) {
    spec.replicas = options.nodes.value_or(spec.replicas);
  } else if (!written) {
    spec.replicas = options.replicas.value_or(workload.autoscaler != nullptr ? minReplicasOf(*workload.autoscaler) : 1);
  } else if (!written.integer()) {
    spec.replicas = 0;
  }
  workload.replicas = spec.replicas;
  workload.strategy = plan::strategyOf(spec);
}

}  // namespace preroll::rules
