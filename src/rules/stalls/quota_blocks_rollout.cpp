#include "rules/rule.h"

namespace preroll::rules {

namespace {

/// Reports a rollout that has no room for its first or its last new pod, and says whether it did.
bool checkSurge(const Workload& workload, const cluster::QuotaRoom& room, Warnings& warnings) {
  const cluster::Usage newPod = cluster::usageOf(workload.pod());
  const cluster::Usage oldPod = cluster::usageOf(workload.oldTemplate()["spec"]);
  const cluster::Usage own = cluster::usageOf(*workload.entry->workload);
  // The first new pod joins old pods only; the last joins all the other new ones and one old.
  for (const bool first : {true, false}) {
    const std::int64_t oldPods = first ? workload.replicas : 1;
    for (std::size_t at = 0; at < newPod.size(); ++at) {
      const cluster::QuotaLimit& limit = room.limits[at];
      if (limit.quota == nullptr || newPod[at] == api::Quantity()) continue;
      const api::Quantity needed =
          newPod[at] * (workload.replicas - oldPods + 1) + oldPod[at] * oldPods + room.used[at] - own[at];
      if (needed <= limit.hard) continue;
      warnings.report(RuleId::quotaBlocksRollout, workload.unavailabilityField(),
                      fmt::format("{}, and {}: a rollout never finishes", whyNoPodGoesFirst(workload),
                                  limit.excess(first ? "first" : "last", needed)),
                      fmt::format("raise {} at {}, or set strategy.rollingUpdate.maxUnavailable to 1",
                                  limit.field.key(), lineOf(*limit.quota, limit.field)));
      return true;
    }
  }
  return false;
}

}  // namespace

void quotaBlocksRollout(const Workload& workload, const Context& context, Warnings& warnings) {
  const cluster::QuotaRoom* room = context.view.quotas().at(workload.place);
  if (room == nullptr || workload.superseded) return;
  if (workload.mustSurge() && checkSurge(workload, *room, warnings)) return;
  if (const plan::Stall* stall = workload.stallBy(plan::LimitKind::quota)) {
    warnings.report(RuleId::quotaBlocksRollout, workload.spec()["replicas"],
                    stall->reason + ": this change never finishes",
                    "raise the quota, or ask for fewer or smaller pods");
  }
}

}  // namespace preroll::rules
