#include "rules/rule.h"

namespace preroll::rules {

void noRollbackHistory(const Workload& workload, const Context& context, Warnings& warnings) {
  if (!workload.kind) return;
  const Field limit = workload.spec()["revisionHistoryLimit"];
  if (limit.integer() != 0) return;
  // Helm, Flux and Argo CD roll back from their own records, and an overlay is most often applied by one of the last
  // two.
  const ApplierName applier = workload.entry->handling.applier;
  if (applier != ApplierName::kubectl && applier != ApplierName::kubectlServerSide) return;
  if (!workload.rollsNow() && context.view.isRendered()) return;
  warnings.report(RuleId::noRollbackHistory, limit,
                  "0 old revisions are kept, so once a rollout finishes kubectl rollout undo has nothing to return to",
                  "keep at least 1; the default is 10");
}

}  // namespace preroll::rules
