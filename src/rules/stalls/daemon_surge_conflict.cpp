#include "rules/index/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {

void daemonSurgeConflict(const Workload& workload, const Context& /*context*/, Findings& findings) {
  if (workload.kind != plan::WorkloadKind::daemonSet || !workload.isRolling() || workload.strategy.maxSurge == 0)
    return;
  const Field port = sharedHostPort(workload.pod(), workload.oldTemplate()["spec"]);
  const Field cause = port ? port : repellingTerm(*workload.podTemplate, workload.oldTemplate());
  if (!cause) return;

  const std::string conflict = port ? fmt::format("the old pod on its node holds host port {}", port.integer(0))
                                    : "required anti-affinity keeps it away from the old pod on its node";
  stall(workload, "the new pod cannot start: " + conflict);
  findings.report(RuleId::daemonSurgeConflict, cause,
                  fmt::format("with maxSurge, a new pod must be available before the old one goes, but {}: a rollout "
                              "never updates a single node",
                              conflict),
                  "set updateStrategy.rollingUpdate to maxSurge: 0 and maxUnavailable: 1");
}

}  // namespace preroll::rules
