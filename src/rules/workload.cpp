#include "rules/workload.h"

#include <algorithm>

#include "plan/spec.h"

namespace preroll::rules {

using plan::StrategyType;

Workload::Workload(const cluster::Workload& workload, const plan::Plan* planned, const api::Server& server)
    : cluster::Workload(workload), plan(planned) {
  if (rollsNow()) {
    replicas = plan->change.replicas;
    strategy = plan->change.strategy;
  } else if (kind) {
    model::Spec atRest = plan::specOf(*object, server);
    atRest.replicas = replicas;
    strategy = plan::strategyOf(atRest);
  } else if (object->isArgoRollout()) {
    replicas = cluster::countOf(spec()["replicas"], 1);
  }
}

Field Workload::strategyField() const { return plan::strategyFieldOf(*object); }

Field Workload::unavailabilityField() const {
  if (strategy.type == StrategyType::recreate) return strategyField()["type"];
  const Field limit = strategyField()["rollingUpdate"]["maxUnavailable"];
  return entry->written(limit) ? limit : spec()["replicas"];
}

Field Workload::oldTemplate() const {
  if (rollsNow() && entry->before != nullptr) return (*entry->before->object)["spec"]["template"];
  return *podTemplate;
}

std::int64_t Workload::takenDown() const {
  if (strategy.type == StrategyType::recreate) return replicas;
  if (!isRolling()) return 0;
  return std::max<std::int64_t>(0, std::min(strategy.maxUnavailable, replicas - strategy.partition));
}

const plan::Stall* Workload::stallBy(plan::LimitKind limit) const {
  if (plan == nullptr) return nullptr;
  const std::optional<plan::Stall>& stall = plan->forecast.stall;
  return stall && stall->limit == limit ? &*stall : nullptr;
}

}  // namespace preroll::rules
