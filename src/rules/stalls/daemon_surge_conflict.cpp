#include "rules/rule.h"

namespace preroll::rules {

void daemonSurgeConflict(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  if (workload.kind != plan::WorkloadKind::daemonSet || !workload.isRolling() || workload.strategy.maxSurge == 0 ||
      workload.isPlaced())
    return;
  const cluster::Separation conflict = cluster::separationOf(*workload.podTemplate, workload.oldTemplate());
  const plan::Stall* stall = workload.stallBy(plan::LimitKind::daemonNode);
  if (!conflict && stall == nullptr) return;
  warnings.report(RuleId::daemonSurgeConflict, separatingField(workload, conflict),
                  fmt::format("with maxSurge, a new pod must be available before the old one goes, but {}: a rollout "
                              "never updates a single node",
                              conflict ? conflict.textOnOneNode() : stall->reason),
                  "set updateStrategy.rollingUpdate to maxSurge: 0 and maxUnavailable: 1");
}

}  // namespace preroll::rules
