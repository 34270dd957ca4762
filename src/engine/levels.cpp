#include "engine/levels.h"

#include <algorithm>
#include <set>

#include "diagnostics/catalogue.h"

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
    if (finding.ignored.test(static_cast<std::size_t>(rule)) ||
        std::ranges::count(finding.location.ignored, name(rule)) > 0)
      return std::nullopt;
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

/// A comment that was meant to silence the finding must not fail without a word.
void noteUnknownRules(const Diagnostic& finding, const config::Settings& settings, Diagnostics& shown) {
  for (const std::string& id : finding.location.ignored) {
    if (findRule(id) != nullptr) continue;
    Diagnostic note =
        diagnose(RuleId::unknownRule, {finding.location.file, finding.location.position},
                 id.empty() ? "the comment names no rule to ignore" : "in the comment, " + unknownRuleMessage(id),
                 "preroll explain lists the rules");
    note.applier = finding.applier;
    note.declared = finding.declared;
    note.isNew = finding.isNew;
    if (const auto level = levelOf(note, settings)) shown.emplace_back(std::move(note)).severity = *level;
  }
}

/// Of sorted findings, drops the notes about a kind's schema, or about what a target lacks, that an earlier one has.
/// An old note does not stand for a new one.
void dropRepeatedNotes(Diagnostics& diagnostics) {
  std::set<std::pair<std::string, bool>> seen;
  std::erase_if(diagnostics, [&](const Diagnostic& finding) {
    const bool aboutKind = finding.rule == RuleId::noSchema || finding.rule == RuleId::uncheckedSchemaRule;
    return (aboutKind || finding.isSaidOnce) && !seen.emplace(finding.message, finding.isOld()).second;
  });
}

}  // namespace

void applyLevels(const config::Settings& settings, Diagnostics& diagnostics) {
  Diagnostics shown;
  for (Diagnostic& finding : diagnostics) {
    const std::optional<Severity> level = levelOf(finding, settings);
    if (!level || (settings.onlyNew && finding.isOld())) continue;
    noteUnknownRules(finding, settings, shown);
    shown.emplace_back(std::move(finding)).severity = *level;
  }
  sortAndMerge(shown);
  dropRepeatedNotes(shown);
  diagnostics = std::move(shown);
}

}  // namespace preroll::engine
