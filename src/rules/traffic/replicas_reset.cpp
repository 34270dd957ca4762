#include "api/stored.h"
#include "rules/rule.h"

namespace preroll::rules {

void replicasReset(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  const Entry* old = workload.kind ? workload.entry->before : nullptr;
  // A server-side apply leaves the count alone once the autoscaler has written it.
  const api::Handling& handling = workload.entry->handling;
  if (old == nullptr || (handling.mode == api::ApplyMode::serverSide && old->autoscaler != nullptr)) return;
  const api::Autoscaler* autoscaler =
      workload.entry->autoscaler != nullptr ? workload.entry->autoscaler : old->autoscaler;
  const Field was = (*old->manifest)["spec"]["replicas"];
  const Field is = workload.spec()["replicas"];
  // An apply that takes `replicas` away has the server fill in its default of 1.
  if (autoscaler == nullptr || !was || workload.entry->written(is) || is.integer() != 1) return;
  // An old manifest's count of 1 says little if an autoscaler has been at work on it.
  if (was.integer(1) <= 1 && (old->autoscaler == nullptr || api::isLive(*old->manifest))) return;
  warnings.report(
      RuleId::replicasReset, is,
      fmt::format("removing replicas: {} makes this apply scale to 1 pod, until {} brings it back to at least {}",
                  was.integer(1), nameOf(*autoscaler->object), autoscaler->minReplicas),
      handling.applier == ApplierName::kubectl
          ? "before applying, remove replicas with kubectl apply edit-last-applied"
          : "apply it when 1 pod can bear the load, or keep replicas until the autoscaler has set it");
}

}  // namespace preroll::rules
