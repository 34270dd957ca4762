#include "support/text.h"

#include <algorithm>

#include "report/escape.h"
#include "report/formats.h"
#include "report/plan_report.h"
#include "report/terminal.h"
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

std::string findingAsText(const Diagnostic& diagnostic, const Style& style) {
  const std::string place = placeOf(diagnostic.location);
  std::string text = place.empty() ? "" : painted(lineStart(place) + ':', bold, style) + ' ';
  text += fmt::format("{} {} {}\n",
                      painted(std::string(name(diagnostic.severity)) + ':', colourOf(diagnostic.severity), style),
                      printable(diagnostic.message), painted(fmt::format("[{}]", name(diagnostic.rule)), faint, style));
  text += excerptOf(diagnostic, style);
  if (const std::string subject = subjectOf(diagnostic); !subject.empty()) {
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
  if (report.command != Command::lint) addParagraph(plansAsText(report, style));
  for (const Diagnostic& diagnostic : report.diagnostics) addParagraph(findingAsText(diagnostic, style));
  if (style.verbose) addParagraph(skippedAsText(report));
  if (report.command != Command::simulate) addParagraph(painted(summaryOf(report), bold, style));
  return text;
}

}  // namespace preroll::report
