#include "api/stored.h"
#include "rules/rule.h"

namespace preroll::rules {

void replicasUnderAutoscaler(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  const api::Autoscaler* autoscaler = workload.entry->autoscaler;
  const Object& manifest = *workload.entry->manifest;
  if (!workload.kind || autoscaler == nullptr || api::isLive(manifest) || workload.entry->handling.keepsReplicas)
    return;
  const Field replicas = manifest["spec"]["replicas"];
  const std::int64_t least = autoscaler->minReplicas;
  const std::int64_t most = autoscaler->maxReplicas;
  // Zero switches the autoscaler off, and a range of one count leaves nothing to undo.
  if (replicas.integer(0) == 0 || (replicas.integer() == least && most == least)) return;

  warnings.report(
      RuleId::replicasUnderAutoscaler, replicas,
      fmt::format("every apply sets the count back to {}, although {} may have chosen anything from {} to {}",
                  replicas.integer(0), nameOf(*autoscaler->object), least, most),
      workload.entry->handling.applier == ApplierName::kubectl
          ? "leave replicas out; on a running workload, first drop it with kubectl apply edit-last-applied"
      : workload.entry->handling.applier == ApplierName::argocd
          ? "leave replicas out, or ignore /spec/replicas with the sync option RespectIgnoreDifferences=true"
          : "leave replicas out");
}

}  // namespace preroll::rules
