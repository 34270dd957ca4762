#include "support/text.h"

#include <algorithm>

#include "report/escape.h"
#include "report/formats.h"
#include "report/plan_report.h"
#include "report/terminal.h"
#include "report/verdict.h"
#include "support/format.h"

namespace preroll::report {
namespace {

std::string_view colourOf(Severity severity) {
  if (severity == Severity::error) return "1;31";
  return severity == Severity::warning ? "1;33" : "1;36";
}

/// For text at the start of a line, where GitHub's runner would take `::` for a command.
std::string lineStart(std::string_view text) { return (trimmed(text).starts_with("::") ? "./" : "") + printable(text); }

std::string excerptOf(const Diagnostic& diagnostic, const Style& style) {
  const Excerpt& excerpt = diagnostic.location.excerpt;
  if (excerpt.empty()) return "";
  const std::string number = fmt::format("{:>5}", diagnostic.location.position.line);
  const std::string before = printable(excerpt.before);
  const std::string underline(std::max<std::size_t>(1, widthOf(printable(excerpt.marked))), '^');
  return fmt::format("{} {}\n{} {}{}\n", painted(number + " |", faint, style),
                     printable(excerpt.before + excerpt.marked + excerpt.after),
                     painted(std::string(number.size(), ' ') + " |", faint, style), std::string(widthOf(before), ' '),
                     painted(underline, colourOf(diagnostic.severity), style));
}

std::string verdictAsText(const Report& report, const Style& style) {
  const Verdict verdict = verdictOn(report);
  std::string text = painted(verdict.outcome, verdict.passes ? "1;32" : "1;31", style) + '\n';
  for (const auto& [label, line] : verdict.lines)
    text += fmt::format("{} {}.\n", painted(std::string(label) + ':', bold, style), printable(line));
  return text;
}

std::string findingAsText(const FindingEntry& findings, const Style& style) {
  const Diagnostic& diagnostic = *findings.front();
  const std::string place = placeOf(diagnostic.location);
  std::string text = place.empty() ? "" : painted(lineStart(place) + ':', bold, style) + ' ';
  text += fmt::format("{} {} {}\n",
                      painted(std::string(name(diagnostic.severity)) + ':', colourOf(diagnostic.severity), style),
                      printable(diagnostic.message), painted(fmt::format("[{}]", name(diagnostic.rule)), faint, style));
  const std::string subject = subjectOf(findings);
  if (style.summary) return subject.empty() ? text : text.insert(text.size() - 1, " in " + printable(subject));
  text += excerptOf(diagnostic, style);
  if (!subject.empty()) {
    text += fmt::format(
        "  {} {}\n", painted("  in:", faint, style),
        printable(fmt::format("{}{}{}, under {}", subject, diagnostic.field.empty() ? "" : ", at ",
                              diagnostic.field.text(), name(diagnostic.applier.value_or(ApplierName::kubectl)))));
  }
  if (!diagnostic.help.empty())
    text += fmt::format("  {} {}\n", painted("help:", bold, style), printable(diagnostic.help));
  return text;
}

}  // namespace

std::string skippedAsText(const Report& report) {
  std::string text;
  for (const SkippedFile& file : report.skipped)
    text += fmt::format("skipped {}: {}\n", printable(file.path), file.reason);
  return text;
}

std::string asText(const Report& report, const Style& style) {
  std::string text;
  const auto addParagraph = [&](std::string_view paragraph) {
    while (paragraph.ends_with('\n')) paragraph.remove_suffix(1);
    if (!paragraph.empty()) text.append(text.empty() ? "" : "\n").append(paragraph).push_back('\n');
  };
  const auto addFindings = [&](std::span<const FindingEntry> entries) {
    std::string all;
    for (const FindingEntry& entry : entries) all += findingAsText(entry, style) + (style.summary ? "" : "\n");
    addParagraph(all);
  };
  const std::vector<FindingEntry> findings = findingEntries(report, style);
  const auto firstOld =
      std::ranges::find_if(findings, &Diagnostic::isOld, [](const FindingEntry& entry) { return entry.front(); });
  if (report.judgesChange) {
    addParagraph(verdictAsText(report, style));
    addFindings({findings.begin(), firstOld});
  }
  if (report.command != Command::lint) addParagraph(plansAsText(report, style));
  addParagraph(printable(oldFindingsOf(report, style)));
  addFindings({report.judgesChange ? firstOld : findings.begin(), findings.end()});
  if (style.verbose) addParagraph(skippedAsText(report));
  if (report.command != Command::simulate) addParagraph(painted(summaryOf(report), bold, style));
  return text;
}

}  // namespace preroll::report
