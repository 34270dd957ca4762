#include "manifest/findings.h"

#include <algorithm>

#include "diagnostics/catalogue.h"
#include "manifest/variables.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll {
namespace {

/// The variable that an error is about: in the value itself, or in another one that the message quotes.
std::string_view variableBehind(const Field& field, Aim aim, std::string_view message) {
  const std::string_view own = variableIn(aim == Aim::key ? field.key() : field.string());
  return own.empty() ? variableIn(message) : own;
}

}  // namespace

std::vector<std::string_view> ignoredRules(const Object& object) {
  std::vector<std::string_view> rules = split(object["metadata"]["annotations"][ignoreAnnotation].string(), ',');
  std::ranges::transform(rules, rules.begin(), trimmed);
  std::erase(rules, "");
  return rules;
}

void Findings::report(RuleId rule, const Field& field, std::string message, std::string help, Aim aim) {
  if (reported_ >= limits::findingsPerObject && errors_ > 0) return;
  FieldPath path = pathOf(*object_.root, field);
  if (std::ranges::any_of(settledPaths_, [&](const FieldPath& settled) { return path.isWithin(settled); })) return;

  Diagnostic finding = diagnose(rule, {}, std::move(message), std::move(help));
  if (finding.severity == Severity::error) {
    if (!path.empty()) settledPaths_.push_back(path);
    if (const std::string variable(variableBehind(field, aim, finding.message)); !variable.empty()) {
      unresolved_ = true;
      const std::string name = object_.nearSecret ? "NAME" : variable;
      finding = diagnose(
          RuleId::unresolvedVariable, {},
          fmt::format("this was not checked, because it depends on ${{{}}}; kubectl would refuse it as written", name),
          fmt::format("give the value with --var {}=VALUE, or under `variables` in .preroll.yaml", name));
    } else {
      ++errors_;
    }
  } else if (reported_ >= limits::findingsPerObject) {
    return;
  }
  for (const std::string_view id : ignoredRules(object_)) {
    if (const Rule* ignored = findRule(id)) finding.ignored.set(static_cast<std::size_t>(ignored->id));
  }
  ++reported_;
  finding.location = object_.locate(field, aim);
  finding.object = object_.objectName();
  finding.field = std::move(path);
  sink_.push_back(std::move(finding));
}

void Findings::explain(const Field& field) {
  if (settledPaths_.size() < 4 * limits::findingsPerObject) settledPaths_.push_back(pathOf(*object_.root, field));
}

bool Findings::isSuspect(const Field& field) const {
  if (settledPaths_.empty()) return false;
  if (reported_ >= limits::findingsPerObject) return true;
  const FieldPath path = pathOf(*object_.root, field);
  return std::ranges::any_of(
      settledPaths_, [&](const FieldPath& settled) { return path.isWithin(settled) || settled.isWithin(path); });
}

}  // namespace preroll
