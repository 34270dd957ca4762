#include <algorithm>

#include "api/kinds.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// Whether all that bounds the pods comes from other files of a folder whose files are applied one at a time.
bool isBoundedByAlternatives(const Workload& workload, const Context& context) {
  if (workload.plan != nullptr || !workload.object->ns.empty() || !context.view.holdsAlternatives(workload.place))
    return false;
  const cluster::Surroundings& surroundings = context.pods.surroundings();
  const auto isAlternative = [&](const Object* one) {
    return one->source != workload.object->source && surroundings.isApplied(*one);
  };
  return std::ranges::all_of(surroundings.holdingFor(*workload.object, api::kinds::limitRanges), isAlternative) &&
         std::ranges::all_of(surroundings.holdingFor(*workload.object, api::kinds::quotas), isAlternative);
}

}  // namespace

void podsRefused(const Workload& workload, const Context& context, Warnings& warnings) {
  const admission::Answer* answer = context.pods.answerFor(workload);
  const bool staysEmpty = workload.spec()["replicas"].integer() == 0 && workload.entry->autoscaler == nullptr;
  if (answer == nullptr || staysEmpty || workload.entry->handling.fate == api::Fate::skipped) return;
  for (admission::Objection objection : answer->objections) {
    const bool isBound = objection.rule == RuleId::violatesLimitRange || objection.rule == RuleId::exceedsQuota;
    if (isBound && isBoundedByAlternatives(workload, context)) continue;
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
