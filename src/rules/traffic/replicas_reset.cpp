#include "api/stored.h"
#include "rules/index/changes.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// Whether the apply takes `replicas` away, which makes the server fill in its default of 1.
bool dropsReplicas(const Object& before, const Object& after, const api::Server& server) {
  if (after["spec"]["replicas"] || !before["spec"]["replicas"]) return false;
  if (!api::isLive(before)) return true;
  // A cluster's copy always has the field; only the merge tells whether it was applied.
  Arena arena;
  return before["spec"]["replicas"].integer(1) > 1 &&
         api::afterApply(before, after, server, arena)["spec"]["replicas"].integer(1) == 1;
}

}  // namespace

void replicasReset(const Workload& workload, const Context& context, Findings& findings) {
  const Workload* old = workload.kind ? context.changes.before(workload) : nullptr;
  // A server-side apply leaves the count alone once the autoscaler has written it.
  if (old == nullptr || context.options.server.applyMode == api::ApplyMode::serverSide) return;
  const Object* autoscaler = workload.autoscaler != nullptr ? workload.autoscaler : old->autoscaler;
  if (autoscaler == nullptr || !dropsReplicas(*old->object, *workload.object, context.options.server)) return;
  const std::int64_t written = old->spec()["replicas"].integer(1);
  if (written <= 1 && old->autoscaler == nullptr) return;

  findings.report(
      RuleId::replicasReset, workload.spec()["replicas"],
      fmt::format("removing replicas: {} makes this apply scale to 1 pod, until {} brings it back to at least {}",
                  written, nameOf(*autoscaler), minReplicasOf(*autoscaler)),
      "before applying, remove replicas with kubectl apply edit-last-applied");
}

}  // namespace preroll::rules
