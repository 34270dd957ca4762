#include "api/stored.h"
#include "rules/index/changes.h"
#include "rules/rule.h"

namespace preroll::rules {

void replicasUnderAutoscaler(const Workload& workload, const Context& context, Findings& findings) {
  if (!workload.kind) return;
  const Object* autoscaler = workload.autoscaler;
  if (const Workload* old = context.changes.before(workload); autoscaler == nullptr && old != nullptr) {
    // One that the cluster has outlives the apply; one that was only in the old manifests is being removed.
    if (old->autoscaler != nullptr && api::isLive(*old->autoscaler)) autoscaler = old->autoscaler;
  }
  if (autoscaler == nullptr || api::isLive(*workload.object)) return;
  const Field replicas = workload.spec()["replicas"];
  const Field most = (*autoscaler)["spec"][autoscaler->kind == "ScaledObject" ? "maxReplicaCount" : "maxReplicas"];
  const std::int64_t least = minReplicasOf(*autoscaler);
  // Zero switches the autoscaler off, and a range of one count leaves nothing to undo.
  if (replicas.integer(0) == 0 || (replicas.integer() == least && most.integer() == least)) return;

  findings.report(
      RuleId::replicasUnderAutoscaler, replicas,
      fmt::format("every apply sets the count back to {}, although {} may have chosen anything from {} to {}",
                  replicas.integer(0), nameOf(*autoscaler), least, most.integer(100)),
      "leave replicas out; on a running workload, first drop it with kubectl apply edit-last-applied");
}

}  // namespace preroll::rules
