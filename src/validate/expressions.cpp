#include "validate/expressions.h"

#include "cel/program.h"
#include "support/format.h"

namespace preroll::validate {
namespace {

void reportFault(const Field& field, const std::optional<cel::Fault>& fault, Findings& findings) {
  if (!fault || field.string().empty()) return;
  findings.report(RuleId::invalidExpression, field,
                  fmt::format("this CEL does not compile: at {}, {}",
                              cel::Program::of(field.string()).placeOf(fault->offset), fault->message),
                  "mend the expression", Aim::value, field.string());
}

}  // namespace

void checkExpression(const Field& field, std::span<const std::string_view> variables, const api::Server& server,
                     Findings& findings) {
  // So that an upgrade can be rolled back, a new expression may use only what the version before had.
  reportFault(field, cel::Program::of(field.string()).faultAmong(variables, server.version.minor - 1), findings);
}

void checkExpressionSyntax(const Field& field, Findings& findings) {
  reportFault(field, cel::Program::of(field.string()).syntaxFault(), findings);
}

void checkAdmissionExpressions(const api::Server& server, Findings& findings) {
  const Object& object = findings.object();
  if (object.group != "admissionregistration.k8s.io") return;
  const Field spec = object["spec"];
  std::vector<std::string_view> variables = {"object",          "oldObject",  "request",
                                             "namespaceObject", "authorizer", "variables"};
  if (spec["paramKind"]) variables.emplace_back("params");
  const auto checkEach = [&](const Field& list, std::string_view key) {
    for (const Field item : list.items()) checkExpression(item[key], variables, server, findings);
  };
  for (const Field hook : object["webhooks"].items()) checkEach(hook["matchConditions"], "expression");
  checkEach(spec["matchConditions"], "expression");
  checkEach(spec["validations"], "expression");
  checkEach(spec["validations"], "messageExpression");
  checkEach(spec["auditAnnotations"], "valueExpression");
  if (object.kind.starts_with("Validating")) return checkEach(spec["variables"], "expression");
  for (const Field variable : spec["variables"].items()) checkExpressionSyntax(variable["expression"], findings);
  for (const Field mutation : spec["mutations"].items()) {
    for (const std::string_view key : {"applyConfiguration", "jsonPatch"})
      checkExpressionSyntax(mutation[key]["expression"], findings);
  }
}

}  // namespace preroll::validate
