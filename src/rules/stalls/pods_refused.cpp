#include "rules/rule.h"

namespace preroll::rules {

void podsRefused(const Workload& workload, const Context& context, Warnings& warnings) {
  const admission::Answer* answer = context.pods.answerFor(workload);
  const bool staysEmpty = workload.spec()["replicas"].integer() == 0 && workload.entry->autoscaler == nullptr;
  if (answer == nullptr || staysEmpty || workload.entry->handling.fate == api::Fate::skipped) return;
  for (admission::Objection objection : answer->objections) {
    if (objection.severity == Severity::error) {
      objection.message = fmt::format("the server accepts this {}, but will refuse its pods{}: {}",
                                      workload.object->kind, answer->caveat(), objection.message);
      objection.rule = RuleId::podsRefused;
      objection.severity = Severity::warning;
    }
    warnings.relay(objection);
  }
}

}  // namespace preroll::rules
