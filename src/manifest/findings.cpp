#include "manifest/findings.h"

#include <algorithm>

#include "diagnostics/catalogue.h"
#include "manifest/variables.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll {
namespace {

/// The text whose variables may be behind an error, where the check has not said.
std::string_view likelyCure(const Diagnostic& error, const Field& field, Aim aim) {
  const std::string_view own = aim == Aim::key ? field.key() : field.string();
  switch (error.rule) {
    case RuleId::forbiddenField:
      // An empty value takes the field away.
      return isOnlyVariables(field.string()) ? field.string() : std::string_view();
    case RuleId::immutableField:
    case RuleId::invalidAfterMerge:
    case RuleId::invalidResources:
    case RuleId::unknownKind:
      // These compare the field with another value, which the message quotes.
      return hasVariable(own) ? own : error.message;
    case RuleId::applyConflict:
    case RuleId::conflictingFields:
    case RuleId::invalidAddress:
    case RuleId::invalidLabel:
    case RuleId::invalidName:
    case RuleId::invalidSchedule:
    case RuleId::invalidStrategy:
    case RuleId::invalidValue:
    case RuleId::malformedValue:
    case RuleId::notAnObject:
    case RuleId::outOfRange:
    case RuleId::unsupportedValue:
      return own;
    default:
      return {};
  }
}

Diagnostic unresolvedNote(std::string_view variable) {
  return diagnose(
      RuleId::unresolvedVariable, {},
      fmt::format("this was not checked, because it depends on ${{{}}}; kubectl would refuse it as written", variable),
      fmt::format("give the value with --var {}=VALUE, or under `variables` in .preroll.yaml", variable));
}

}  // namespace

std::vector<std::string_view> ignoredRules(const Object& object) {
  std::vector<std::string_view> rules = split(object["metadata"]["annotations"][ignoreAnnotation].string(), ',');
  std::ranges::transform(rules, rules.begin(), trimmed);
  std::erase(rules, "");
  return rules;
}

void Findings::report(RuleId rule, const Field& field, std::string message, std::string help, Aim aim, Cure cure) {
  lastWasTolerated_ = rule == tolerated_;
  if (reported_ >= limits::findingsPerObject && errors_ > 0) return;
  FieldPath path = pathOf(*object_.root, field);
  // One fault of a value may wait on a variable while another does not.
  const bool isCertain = cure && cure->empty() && hasVariable(field.string());
  const auto covers = [&](const Settled& settled) {
    return path.isWithin(settled.path) && !(isCertain && settled.unresolved && path == settled.path);
  };
  if (std::ranges::any_of(settled_, covers)) return;

  Diagnostic finding = diagnose(rule, {}, std::move(message), std::move(help));
  if (lastWasTolerated_) finding.severity = Severity::warning;
  if (finding.severity == Severity::error) {
    const std::string_view variable = variableIn(cure ? *cure : likelyCure(finding, field, aim));
    if (!path.empty()) settled_.push_back({path, !variable.empty()});
    if (variable.empty()) {
      ++errors_;
    } else {
      unresolved_ = true;
      finding = unresolvedNote(object_.nearSecret ? "NAME" : variable);
    }
  } else if (reported_ >= limits::findingsPerObject) {
    return;
  }
  add(std::move(finding), field, std::move(path), aim);
}

void Findings::reportAlso(RuleId rule, const Field& field, std::string message, std::string help, Severity severity) {
  if (reported_ >= limits::findingsPerObject && (errors_ > 0 || severity != Severity::error)) return;
  if (severity == Severity::error) ++errors_;
  Diagnostic finding = diagnose(rule, {}, std::move(message), std::move(help));
  finding.severity = severity;
  add(std::move(finding), field, pathOf(*object_.root, field), Aim::value);
}

void Findings::add(Diagnostic finding, const Field& field, FieldPath path, Aim aim) {
  for (const std::string_view id : ignoredRules(object_)) {
    if (const Rule* ignored = findRule(id)) finding.ignored.set(static_cast<std::size_t>(ignored->id));
  }
  ++reported_;
  finding.location = object_.locate(field, aim);
  finding.object = object_.objectName();
  for (std::string* part : {&finding.object.kind, &finding.object.ns, &finding.object.name})
    *part = cutShort(*part, limits::nameBytes);
  finding.field = std::move(path);
  redactor_.redact(finding, object_);
  sink_.push_back(std::move(finding));
}

void Findings::explain(const Field& field) {
  if (!lastWasTolerated_ && settled_.size() < 4 * limits::findingsPerObject)
    settled_.push_back({pathOf(*object_.root, field)});
}

bool Findings::isSuspect(const Field& field) const { return isSuspect(field, true); }

bool Findings::isSuspectBesidesVariables(const Field& field) const { return isSuspect(field, false); }

bool Findings::isSuspect(const Field& field, bool variablesBelow) const {
  if (settled_.empty()) return false;
  if (reported_ >= limits::findingsPerObject) return true;
  const FieldPath path = pathOf(*object_.root, field);
  return std::ranges::any_of(settled_, [&](const Settled& settled) {
    return path.isWithin(settled.path) || (settled.path.isWithin(path) && (variablesBelow || !settled.unresolved));
  });
}

}  // namespace preroll
