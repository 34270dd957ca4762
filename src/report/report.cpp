#include "report/report.h"

#include <algorithm>
#include <array>
#include <map>

#include "report/entries.h"
#include "report/formats.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::report {

std::optional<Format> formatNamed(std::string_view name) {
  constexpr std::array<std::string_view, 7> names = {"text", "json", "sarif", "junit", "github", "gitlab", "markdown"};
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Format>(found - names.begin());
}

std::string render(const Report& report, Format format, const Style& style) {
  switch (format) {
    case Format::json:
      return asJson(report);
    case Format::sarif:
      return asSarif(report, style);
    case Format::junit:
      return asJunit(report);
    case Format::github:
      return asGithub(report, style);
    case Format::gitlab:
      return asGitlab(report, style);
    case Format::markdown:
      return asMarkdown(report, style);
    case Format::text:
      break;
  }
  return asText(report, style);
}

std::size_t countOf(const Report& report, Severity severity) {
  return static_cast<std::size_t>(std::ranges::count(report.diagnostics, severity, &Diagnostic::severity));
}

std::string findingsCounted(const Report& report, const std::string& adjective,
                            const std::function<bool(const Diagnostic&)>& counts) {
  std::vector<std::string> parts;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    const auto count = std::ranges::count_if(
        report.diagnostics, [&](const Diagnostic& finding) { return finding.severity == severity && counts(finding); });
    if (count > 0) parts.push_back(counted(count, adjective + std::string(name(severity))));
  }
  return listed(parts);
}

std::string placeOf(const Location& location) {
  if (location.position.line == 0) return location.file;
  return fmt::format("{}:{}:{}", location.file, location.position.line, location.position.column);
}

std::string sentenceOf(const FindingEntry& findings) {
  const Diagnostic& diagnostic = *findings.front();
  const std::string subject = subjectOf(findings);
  const ApplierName applier = diagnostic.applier.value_or(ApplierName::kubectl);
  const std::string under = applier == ApplierName::kubectl ? "" : fmt::format(", under {}", name(applier));
  return (subject.empty() ? "" : subject + under + ": ") + diagnostic.message +
         (diagnostic.help.empty() ? "" : ". Help: " + diagnostic.help);
}

std::string summaryOf(const Report& report) {
  const auto some = [](std::size_t count, std::string_view noun) {
    return counted(static_cast<std::int64_t>(count), noun);
  };
  if (report.isUntouched) return "No target reads a file that has changed, so nothing was checked.";
  const std::string findings = findingsCounted(report, "", [](const Diagnostic&) { return true; });
  std::string summary =
      fmt::format("Checked {} in {} for Kubernetes {}: {}.", some(report.objects, "object"), some(report.files, "file"),
                  report.kubernetesVersion, findings.empty() ? "no findings" : findings);
  std::map<std::string_view, std::size_t> byReason;
  for (const SkippedFile& skipped : report.skipped) ++byReason[skipped.reason];
  std::string reasons;
  for (const auto& [reason, count] : byReason)
    reasons += fmt::format("{}{} {}", reasons.empty() ? "" : ", ", count, reason);
  if (!reasons.empty()) summary += " Skipped " + reasons + '.';
  if (report.leftOut > 0) summary += " Left out " + some(report.leftOut, "target") + " that the change cannot reach.";
  if (!report.failures.empty()) summary += ' ' + some(report.failures.size(), "target") + " did not render.";
  return summary;
}

}  // namespace preroll::report
