#include "rules/rule.h"

namespace preroll::rules {

void rolloutBreaksBudget(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  if (workload.budget == nullptr) return;
  const Selection& budget = *workload.budget;
  const std::int64_t down = workload.takenDown();
  if (down <= *budget.disruptions) return;
  // No StatefulSet can do better than one at a time: the fault is the budget's, and budget-blocks-drain reports it.
  if (down == 1 && workload.kind == plan::WorkloadKind::statefulSet) return;

  const std::int64_t total = budget.pods->replicas;
  warnings.report(RuleId::rolloutBreaksBudget, workload.unavailabilityField(),
                  fmt::format("a rollout leaves {} of {} available, below the {} that {} asks for: budgets hold back "
                              "evictions, not rollouts",
                              total - down, counted(total, "pod"), total - *budget.disruptions, nameOf(*budget.object)),
                  fmt::format("use RollingUpdate with maxUnavailable: {}", *budget.disruptions));
}

}  // namespace preroll::rules
