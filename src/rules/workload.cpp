#include "rules/workload.h"

#include <algorithm>

#include "plan/spec.h"
#include "support/text.h"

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

const cluster::Entry* Workload::frontService() const {
  const auto isForMonitoring = [](const Field port) {
    static constexpr std::string_view words[] = {"metric", "prometheus", "monitor", "telemetry",
                                                 "pprof",  "profiling",  "health",  "probe"};
    return std::ranges::any_of(words, [&](std::string_view word) {
      return contains(port["name"].string(), word) || contains(port["targetPort"].string(), word);
    });
  };
  for (const cluster::Entry* service : services) {
    // A Service without ports, or one that lists unready pods too, only gives the pods names.
    const Field settings = (*service->object)["spec"];
    if (!settings["publishNotReadyAddresses"].isTrue() && !service->object->name.ends_with("metrics") &&
        !service->object->name.ends_with("exporter") &&
        !std::ranges::all_of(settings["ports"].items(), isForMonitoring))
      return service;
  }
  return nullptr;
}

const plan::Stall* Workload::stallBy(plan::LimitKind limit) const {
  if (plan == nullptr) return nullptr;
  const std::optional<plan::Stall>& stall = plan->forecast.stall;
  return stall && stall->limit == limit ? &*stall : nullptr;
}

}  // namespace preroll::rules
