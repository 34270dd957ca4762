#include "report/entries.h"
#include "report/escape.h"
#include "report/formats.h"
#include "report/plan_report.h"
#include "support/format.h"

namespace preroll::report {
namespace {

/// `special` is what the runner percent-decodes in that part of a workflow command, besides line ends.
std::string encoded(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : printable(text)) {
    result +=
        special.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", static_cast<int>(c));
  }
  return result;
}

std::string annotation(std::string_view level, const Location& location, std::string_view title,
                       std::string_view text) {
  constexpr std::string_view inProperty = "%:,";
  std::string place = location.file.empty() ? "" : fmt::format("file={},", encoded(location.file, inProperty));
  if (location.position.line > 0)
    place += fmt::format("line={},col={},", location.position.line, location.position.column);
  return fmt::format("::{} {}title={}::{}\n", level, place, encoded(title, inProperty), encoded(text, "%"));
}

}  // namespace

std::string asGithub(const Report& report, const Style& style) {
  std::string text;
  for (const std::string& failure : report.failures) text += annotation("error", {}, "preroll", failure);
  const auto inRepository = [&](const Location& location) {
    return Location{style.pathInRepository(location.file), location.position};
  };
  // GitHub shows only the first ten annotations of each level in a step.
  for (const PlanEntry& plans : planEntries(report)) {
    const plan::Plan& plan = *plans.front();
    text += annotation("notice", inRepository(plan.location),
                       plans.size() == 1 ? plan.object.text() + " in " + plan.target : titleOf(subjectsOf(plans)),
                       verdictOf(plan));
  }
  for (const Diagnostic* finding : byUrgency(report.diagnostics)) {
    text += annotation(finding->severity == Severity::note ? "notice" : name(finding->severity),
                       inRepository(finding->location), name(finding->rule), sentenceOf(*finding));
  }
  return text + (style.verbose ? skippedAsText(report) : "") + summaryOf(report) + '\n';
}

}  // namespace preroll::report
