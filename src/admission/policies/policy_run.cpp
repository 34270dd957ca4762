#include "admission/policies/policy_run.h"

namespace preroll::admission {

PolicyRun::PolicyRun(const Field& spec, const Object* parameters, Review& review)
    : spec_(spec), bindings_(review.bindings(parameters, evaluation_)) {
  evaluation_.readRecord = [this](std::string_view name) { return variable(name); };
}

PolicyRun::Result PolicyRun::evaluate(const Field& expression) {
  const cel::Program& program = cel::Program::of(expression.string());
  evaluation_.lastRead = nullptr;
  const cel::Value value = program.run(bindings_, evaluation_);
  return {value, &program, evaluation_.lastRead};
}

cel::Value PolicyRun::variable(std::string_view name) {
  const auto declared = spec_["variables"].items();
  const auto found = std::ranges::find(declared, name, [](const Field& one) { return one["name"].string(); });
  if (found == declared.end()) return evaluation_.error("no such key: " + std::string(name));
  // This stands until the variable has been worked out, so one that needs itself stays unknown.
  const auto [known, isNew] = variables_.try_emplace(
      Field(*found)["name"].string(), Result{cel::Value::unknown("variables that are nested too deeply")});
  if (isNew && depth_ < limits::variableDepth) {
    const Node* earlier = evaluation_.lastRead;
    ++depth_;
    known->second = evaluate(Field(*found)["expression"]);
    --depth_;
    evaluation_.lastRead = earlier;
  }
  const Result& result = known->second;
  if (result.lastRead != nullptr) evaluation_.lastRead = result.lastRead;
  // An error takes its place anew, in the expression that reads the variable.
  return result.value.is(cel::Kind::error) ? cel::Value::error(result.value.text()) : result.value;
}

PolicyRun::Result PolicyRun::matchConditions() {
  Result all{cel::Value::ofBool(true)};
  for (const Field condition : spec_["matchConditions"].items()) {
    const Result one = evaluate(condition["expression"]);
    if (one.value.isFalse()) return one;
    if (one.value.isFault() && !all.value.is(cel::Kind::unknown) &&
        (all.value.isTrue() || one.value.is(cel::Kind::unknown)))
      all = one;
  }
  return all;
}

std::optional<std::string> PolicyRun::message(const Field& expression) {
  return expression.string().empty() ? std::nullopt
                                     : cel::Program::of(expression.string()).message(bindings_, evaluation_);
}

}  // namespace preroll::admission
