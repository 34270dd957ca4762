#include "rules/rule.h"

namespace preroll::rules {

void rollsNothing(const Workload& workload, const Context& context, Warnings& warnings) {
  if (!workload.kind || workload.replicas == 0) return;
  const auto report = [&](const Field& field, std::string_view cause, std::string help) {
    const std::string pods = podsOf(workload, workload.replicas);
    warnings.report(RuleId::rollsNothing, field,
                    fmt::format("{}, so a new template leaves its {} as before", cause, pods), std::move(help));
  };

  if (workload.isDeployment() && workload.spec()["paused"].isTrue()) {
    report(workload.spec()["paused"], "the Deployment is paused", "remove paused, or set it to false");
  } else if (workload.isRolling() && workload.strategy.partition >= workload.replicas) {
    report(workload.strategyField()["rollingUpdate"]["partition"],
           fmt::format("no pod is at or above partition {}", workload.strategy.partition),
           fmt::format("lower partition to {} to update one pod, or to 0 to update all", workload.replicas - 1));
  } else if (workload.rollsNow() && context.options.hasOldSide) {
    // These two are lasting choices, which surprise only when a template does change.
    if (workload.strategy.type == plan::StrategyType::onDelete) {
      report(workload.strategyField()["type"], "OnDelete updates only pods that someone deletes",
             "delete the pods one by one after the apply, or use RollingUpdate");
    } else if (workload.kind == plan::WorkloadKind::replicaSet) {
      report(workload.spec()["template"], "a ReplicaSet never replaces running pods", "use a Deployment");
    }
  }
}

}  // namespace preroll::rules
