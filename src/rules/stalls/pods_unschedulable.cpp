#include "rules/rule.h"

namespace preroll::rules {

/// Speaks for every stall among known nodes, under the rule that guesses at the same cause where they are not known.
void podsUnschedulable(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  using plan::LimitKind;
  if (workload.plan == nullptr || !workload.plan->assumptions.cluster) return;
  const plan::Forecast& forecast = workload.plan->forecast;
  const plan::Count replicas = workload.plan->change.replicas;
  const auto& doubt = forecast.mayStall;
  if (doubt && !doubt->stall) {
    return warnings.report(RuleId::undecidedRollout, workload.spec()["replicas"], doubt->text(replicas),
                           "more free room on the nodes makes it certain");
  }
  const std::optional<plan::Stall>& stall = doubt ? doubt->stall : forecast.stall;
  if (!stall || !stall->limit || (!doubt && stall->limit >= LimitKind::quota)) return;

  RuleId rule = doubt ? RuleId::rolloutMayStall : RuleId::podsUnschedulable;
  Field field = *workload.podTemplate;
  if (stall->limit == LimitKind::claim) {
    rule = RuleId::exclusiveVolume;
    field = workload.pod()["volumes"];
  } else if (stall->limit == LimitKind::nodes || stall->limit == LimitKind::daemonNode) {
    rule = stall->limit == LimitKind::nodes ? RuleId::tooFewNodes : RuleId::daemonSurgeConflict;
    field = separatingField(workload, cluster::separationOf(*workload.podTemplate, workload.oldTemplate()));
  }
  warnings.report(rule, field, doubt ? doubt->text(replicas) : "this change stalls " + stallAsText(*stall, replicas),
                  helpForStall(workload, ""));
}

}  // namespace preroll::rules
