#include "rules/rule.h"

namespace preroll::rules {

void uncountableBudget(const Selection& budget, const Context& context, Warnings& warnings) {
  const cluster::Workload* workload = budget.pods->unscalable;
  if (budget.isService || workload == nullptr || !areAppliedTogether(*budget.entry, *workload->entry, context.view))
    return;
  const Field spec = (*budget.object)["spec"];
  const Field amount = spec["maxUnavailable"] ? spec["maxUnavailable"] : spec["minAvailable"];
  if (!spec["maxUnavailable"] && !amount.string().ends_with('%')) return;
  warnings.report(RuleId::uncountableBudget, amount,
                  fmt::format("this budget needs the replicas of every selected pod's owner, and {} has none: while "
                              "one of its pods exists, the budget allows no eviction at all",
                              nameOf(*workload->object)),
                  fmt::format("keep the pods of the {} out of the selector, or give minAvailable as a number",
                              workload->object->kind));
}

}  // namespace preroll::rules
