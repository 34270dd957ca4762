#include "admission/request.h"

#include "manifest/findings.h"
#include "validate/expressions.h"

namespace preroll::admission {

void report(const Objection& objection, const Object& manifest, const Field& field, Diagnostics& sink) {
  Findings(manifest, sink).reportAlso(objection.rule, field, objection.message, objection.help, objection.severity);
  sink.back().isSaidOnce = objection.severity == Severity::note;
  if (objection.policy == nullptr) return;
  Findings ofPolicy(*objection.policy, sink);
  ofPolicy.tolerate(RuleId::invalidExpression);
  validate::checkAdmissionExpressions({}, ofPolicy);
}

}  // namespace preroll::admission
