#include <algorithm>

#include "rules/rule.h"

namespace preroll::rules {

void overlappingBudgets(const Selection& budget, const Context& context, Warnings& warnings) {
  if (std::ranges::count(budget.pods->budgets, &budget) == 0) return;
  for (const cluster::Workload* workload : budget.pods->members) {
    // A drain leaves the pods of a DaemonSet alone.
    if (workload->budgets[1] != &budget || workload->kind == plan::WorkloadKind::daemonSet) continue;
    const Entry& other = *workload->budgets[0]->entry;
    if (!areAppliedTogether(*budget.entry, other, context.view)) continue;
    return warnings.report(RuleId::overlappingBudgets, budget.selector(),
                           fmt::format("{} ({}) also selects the pods of {}: the server evicts no pod that has two "
                                       "budgets, so draining its node hangs",
                                       nameOf(*other.object), lineOf(other, (*other.object)["metadata"]["name"]),
                                       nameOf(*workload->object)),
                           "narrow the selectors until each pod has one budget");
  }
}

}  // namespace preroll::rules
