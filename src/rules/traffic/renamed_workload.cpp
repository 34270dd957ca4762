#include "rules/changes.h"
#include "rules/rule.h"

namespace preroll::rules {

void renamedWorkload(const Workload& workload, const Context& context, Warnings& warnings) {
  const cluster::Workload* old = context.changes.renamedFrom(workload);
  if (old == nullptr || old->replicas == 0) return;
  const std::string pods = podsOf(*old, old->replicas);
  const bool losesClaims = !old->spec()["volumeClaimTemplates"].items().empty();
  const bool isPruned = old->entry->handling.fate == api::Fate::deleted;
  warnings.report(
      RuleId::renamedWorkload, (*workload.object)["metadata"]["name"],
      fmt::format("this takes the place of {} with no rollout: {} deletes its {} without waiting for the new ones{}{}",
                  nameOf(*old->object), isPruned ? name(old->entry->handling.applier) : "pruning", pods,
                  isPruned ? "" : ", and without pruning both keep running",
                  losesClaims ? "; the new pods start with empty volumes" : ""),
      "add the new workload first, and remove the old one in a later change");
}

}  // namespace preroll::rules
