#include "plan/stalls.h"
#include "rules/index/quotas.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// The namespace's usage as a new pod joins `oldPods` old ones, if it uses `atRest` once all are new.
api::Quantity neededBeside(std::int64_t oldPods, const api::Quantity& newPod, const api::Quantity& oldPod,
                           const api::Quantity& atRest) {
  return newPod + atRest + (oldPod - newPod) * oldPods;
}

std::int64_t newPodsThatFit(std::int64_t replicas, const Usage& newPod, const Usage& oldPod, const QuotaRoom& room) {
  const std::int64_t listed = std::min(replicas, plan::maxListedPods);
  for (std::int64_t started = 0; started < listed; ++started) {
    for (std::size_t at = 0; at < newPod.size(); ++at) {
      const Limit& limit = room.limits[at];
      if (limit.quota == nullptr || newPod[at] == api::Quantity()) continue;
      if (neededBeside(replicas - started, newPod[at], oldPod[at], room.used[at]) > limit.hard) return started;
    }
  }
  return listed;
}

}  // namespace

void quotaBlocksRollout(const Workload& workload, const Context& context, Findings& findings) {
  if (!workload.mustSurge() || workload.superseded) return;
  const QuotaRoom* room = context.quotas.at(workload.place);
  if (room == nullptr) return;

  const Usage newPod = usageOf(workload.pod());
  const Usage oldPod = usageOf(workload.oldTemplate()["spec"]);
  // The first new pod joins old pods only; the last joins all the other new ones and one old.
  for (const bool first : {true, false}) {
    const std::int64_t oldPods = first ? workload.replicas : 1;
    for (std::size_t at = 0; at < newPod.size(); ++at) {
      const Limit& limit = room->limits[at];
      if (limit.quota == nullptr || newPod[at] == api::Quantity()) continue;
      const api::Quantity needed = neededBeside(oldPods, newPod[at], oldPod[at], room->used[at]);
      if (needed <= limit.hard) continue;

      const std::string excess =
          fmt::format("the {} new pod takes {} to {}, over the {} that {} allows", first ? "first" : "last",
                      limit.field.key(), needed.canonical(), limit.hard.canonical(), nameOf(*limit.quota));
      if (first) {
        stall(workload, excess);
      } else if (workload.rollsNow()) {
        const std::int64_t started = newPodsThatFit(workload.replicas, newPod, oldPod, *room);
        plan::stallAfterNewPods(*workload.plan, started,
                                fmt::format("{} has no room for new pod {}", nameOf(*limit.quota), started + 1));
      }
      findings.report(RuleId::quotaBlocksRollout, workload.unavailabilityField(),
                      fmt::format("{}, and {}: a rollout never finishes", whyNoPodGoesFirst(workload), excess),
                      fmt::format("raise {} at {}, or set strategy.rollingUpdate.maxUnavailable to 1",
                                  limit.field.key(), lineOf(*limit.quota, limit.field)));
      return;
    }
  }
}

}  // namespace preroll::rules
