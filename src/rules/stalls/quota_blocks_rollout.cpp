#include "rules/rule.h"

namespace preroll::rules {

namespace {

using admission::QuotaLimit;

std::string raising(const QuotaLimit& limit) {
  const Location location = limit.quota->locate(limit.field);
  const bool hasLine = location.position.line != 0 && !location.file.starts_with('<');
  return fmt::format("raise {}{}", limit.field.key(),
                     hasLine ? fmt::format(" at {}:{}", location.file, location.position.line) : "");
}

/// Reports a rollout that has no room for its first or its last new pod, and says whether it did.
bool checkSurge(const Workload& workload, const admission::Pods& pods, Warnings& warnings) {
  Arena arena;
  const Object& newPod = pods.answerFor(workload)->admitted;
  const Object oldPod =
      workload.oldTemplate() ? pods.podOf(*workload.object, *workload.oldTemplate().node(), arena) : newPod;
  // The first new pod joins old pods only; the last joins all the other new ones and one old.
  for (const bool first : {true, false}) {
    const std::int64_t oldPods = first ? workload.replicas : 1;
    for (const QuotaLimit& limit : pods.limitsAt(*workload.entry)) {
      const api::Quantity each = limit.chargeFor(newPod);
      const api::Quantity needed = each * (workload.replicas - oldPods + 1) + limit.chargeFor(oldPod) * oldPods +
                                   limit.used - pods.useOf(*workload.entry->workload, limit) -
                                   pods.surplusOf(*workload.entry, limit).value_or(api::Quantity());
      if (each == api::Quantity() || needed <= limit.hard) continue;
      warnings.report(RuleId::quotaBlocksRollout, workload.unavailabilityField(),
                      fmt::format("{}, and {}: a rollout never finishes", whyNoPodGoesFirst(workload),
                                  limit.excess(first ? "first" : "last", needed)),
                      helpForStall(workload, raising(limit) + ", or set strategy.rollingUpdate.maxUnavailable to 1"));
      return true;
    }
  }
  return false;
}

}  // namespace

void quotaBlocksRollout(const Workload& workload, const Context& context, Warnings& warnings) {
  const auto limits = context.pods.limitsAt(*workload.entry);
  if (limits.empty() || workload.superseded || !workload.kind) return;
  if (workload.mustSurge() && checkSurge(workload, context.pods, warnings)) return;
  if (const plan::Stall* stall = workload.stallBy(plan::LimitKind::quota)) {
    return warnings.report(RuleId::quotaBlocksRollout, workload.spec()["replicas"],
                           stall->reason + ": this change never finishes", helpForStall(workload, ""));
  }
  for (const QuotaLimit& limit : limits) {
    const api::Quantity own = context.pods.useOf(*workload.entry->workload, limit);
    if (own <= limit.hard || own == api::Quantity()) continue;
    return warnings.report(RuleId::quotaBlocksRollout, workload.spec()["replicas"],
                           limit.excess("last", own) + ": not all pods can run",
                           raising(limit) + ", or ask for fewer or smaller pods");
  }
}

}  // namespace preroll::rules
