#include "engine/levels.h"

#include <set>

namespace preroll::engine {

namespace {

/// An error of `unplanned-change` stands for a gate that could not be judged, so only waiving the gates waives it.
RuleId governingRule(const Diagnostic& finding) {
  const bool standsForGate = finding.rule == RuleId::unplannedChange && finding.severity == Severity::error;
  return standsForGate ? RuleId::brokenGate : finding.rule;
}

/// Nothing if the finding is not to be shown.
std::optional<Severity> levelOf(const Diagnostic& finding, const config::Settings& settings) {
  const auto levelAt = [&](RuleId rule, Severity reported) -> std::optional<Severity> {
    if (finding.ignored.test(static_cast<std::size_t>(rule))) return std::nullopt;
    const config::RuleLevels& levels =
        finding.declared ? settings.overrides[*finding.declared].severities : settings.severities;
    const auto set = levels.find(rule);
    return set != levels.end() ? set->second : reported;
  };
  for (std::size_t rule = 0; finding.mootIfError.any() && rule < ruleCount; ++rule) {
    if (finding.mootIfError.test(rule) && levelAt(static_cast<RuleId>(rule), Severity::error) == Severity::error)
      return std::nullopt;
  }
  return levelAt(governingRule(finding), finding.severity);
}

/// Of sorted findings, drops the notes about a kind's schema that an earlier object of that kind already has.
void keepOneNoteAKind(Diagnostics& diagnostics) {
  std::set<std::string> seen;
  std::erase_if(diagnostics, [&](const Diagnostic& finding) {
    const bool aboutKind = finding.rule == RuleId::noSchema || finding.rule == RuleId::uncheckedSchemaRule;
    return aboutKind && !seen.insert(finding.message).second;
  });
}

}  // namespace

void applyLevels(const config::Settings& settings, Diagnostics& diagnostics) {
  Diagnostics shown;
  for (Diagnostic& finding : diagnostics) {
    if (const auto level = levelOf(finding, settings)) shown.emplace_back(std::move(finding)).severity = *level;
  }
  sortAndMerge(shown);
  keepOneNoteAKind(shown);
  diagnostics = std::move(shown);
}

}  // namespace preroll::engine
