#include "diagnostics/diagnostic.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

#include "diagnostics/catalogue.h"

namespace preroll {

std::string_view name(Severity severity) {
  if (severity == Severity::error) return "error";
  return severity == Severity::warning ? "warning" : "note";
}

std::string_view name(RuleId rule) { return ruleOf(rule).name; }

std::string ObjectName::text() const {
  if (name.empty()) return kind;
  return kind + ' ' + (ns.empty() ? name : ns + '/' + name);
}

Diagnostic diagnose(RuleId rule, Location location, std::string message, std::string help) {
  return {.rule = rule,
          .severity = ruleOf(rule).severity,
          .location = std::move(location),
          .message = std::move(message),
          .help = std::move(help)};
}

std::string subjectOf(const Diagnostic& diagnostic) {
  std::string object = diagnostic.object.text();
  if (diagnostic.target.empty() || object.empty()) return object;
  return object + ", in " + diagnostic.target;
}

void sortAndMerge(Diagnostics& diagnostics) {
  const auto identity = [](const Diagnostic& d) {
    return std::tie(d.location.file, d.location.position, d.rule, d.field, d.message, d.severity);
  };
  const auto order = [&](const Diagnostic& d) { return std::tuple(identity(d), d.isOld()); };
  std::ranges::stable_sort(diagnostics, {}, order);
  Diagnostics merged;
  std::map<std::string, std::size_t> byName;  // among those of one identity
  for (Diagnostic& finding : diagnostics) {
    if (merged.empty() || identity(merged.back()) != identity(finding)) byName.clear();
    const auto [first, isFirst] = byName.try_emplace(finding.object.name, merged.size());
    if (isFirst) {
      merged.push_back(std::move(finding));
      continue;
    }
    Diagnostic& kept = merged[first->second];
    const bool isCounted = finding.target == kept.target || std::ranges::count(kept.otherTargets, finding.target) > 0;
    if (!finding.target.empty() && !isCounted && finding.isOld() == kept.isOld())
      kept.otherTargets.push_back(std::move(finding.target));
  }
  diagnostics = std::move(merged);
}

void setApplier(std::span<Diagnostic> findings, ApplierName applier) {
  for (Diagnostic& finding : findings) finding.applier = finding.applier.value_or(applier);
}

void append(Diagnostics& diagnostics, Diagnostics more) {
  std::move(more.begin(), more.end(), std::back_inserter(diagnostics));
}

}  // namespace preroll
