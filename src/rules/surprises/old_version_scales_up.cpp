#include "rules/rule.h"

namespace preroll::rules {

void oldVersionScalesUp(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  if (!workload.isDeployment() || !workload.rollsNow()) return;
  const plan::Plan& plan = *workload.plan;
  if (plan.change.replicas <= plan.change.replicasBefore || plan.forecast.outcome == plan::Outcome::paused) return;
  warnings.report(RuleId::oldVersionScalesUp, workload.spec()["replicas"],
                  fmt::format("replicas and the template change together, so the old version grows from {} to {} pods "
                              "before the rollout begins",
                              plan.change.replicasBefore, plan.change.replicas),
                  "roll the new template out first, and raise replicas in a later change");
}

}  // namespace preroll::rules
