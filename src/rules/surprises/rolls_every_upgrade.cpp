#include "api/stored.h"
#include "rules/rule.h"

namespace preroll::rules {

void rollsEveryUpgrade(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  const Entry& entry = *workload.entry;
  if (entry.otherRender == nullptr || !workload.rollsNow()) return;
  const auto differences =
      api::differences((*entry.otherRender)["spec"]["template"], (*entry.manifest)["spec"]["template"],
                       "spec.template"_path, api::Quantities::byValue);
  if (differences.empty()) return;
  warnings.report(RuleId::rollsEveryUpgrade, fieldAt(*entry.manifest->root, differences.front().path),
                  fmt::format("the chart makes this value anew each time, so every upgrade replaces the {}, even one "
                              "that changes nothing else",
                              podsOf(workload, workload.replicas)),
                  entry.handling.applier == ApplierName::argocd
                      ? "give the random value in the chart's values: lookup finds nothing under Argo CD"
                      : "keep a random value with lookup, or give it in the chart's values");
}

}  // namespace preroll::rules
