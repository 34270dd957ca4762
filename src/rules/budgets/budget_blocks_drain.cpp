#include "rules/rule.h"

namespace preroll::rules {

void budgetBlocksDrain(const Selection& budget, const Context& /*context*/, Warnings& warnings) {
  if (budget.isService) return;
  const Field spec = (*budget.object)["spec"];
  const Field most = spec["maxUnavailable"];
  const Field least = spec["minAvailable"];
  const bool atAnySize = most.integer() == 0 || most.string() == "0%" || least.string() == "100%";
  if (!atAnySize && budget.disruptions != 0) return;

  std::string pods = "every selected pod";
  if (budget.disruptions) {
    pods = budget.pods->replicas == 1 ? "the only pod" : fmt::format("all {} pods", budget.pods->replicas);
  }
  const bool scales = !atAnySize && budget.pods->members.front()->entry->autoscaler != nullptr;
  warnings.report(RuleId::budgetBlocksDrain, most ? most : least,
                  fmt::format("{} must stay available, so every eviction is refused and draining a node hangs{}", pods,
                              scales ? " unless the autoscaler has added pods" : ""),
                  "set maxUnavailable to 1 instead, or run more replicas than the budget asks for");
}

}  // namespace preroll::rules
