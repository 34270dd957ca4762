#include "rules/changes.h"
#include "rules/rule.h"

namespace preroll::rules {

void renamedWorkload(const Workload& workload, const Context& context, Warnings& warnings) {
  const cluster::Workload* old = context.changes.renamedFrom(workload);
  if (old == nullptr || old->replicas == 0) return;
  const std::string pods = podsOf(*old, old->replicas);
  const bool losesClaims = !old->spec()["volumeClaimTemplates"].items().empty();
  warnings.report(RuleId::renamedWorkload, (*workload.object)["metadata"]["name"],
                  fmt::format("this takes the place of {} with no rollout: pruning deletes its {} without waiting for "
                              "the new ones, and without pruning both keep running{}",
                              nameOf(*old->object), pods, losesClaims ? "; the new pods start with empty volumes" : ""),
                  "add the new workload first, and remove the old one in a later change");
}

}  // namespace preroll::rules
