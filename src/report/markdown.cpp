#include <algorithm>

#include "report/changes.h"
#include "report/escape.h"
#include "report/formats.h"
#include "report/plan_report.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::report {
namespace {

/// GitHub refuses a comment of more than 65,536 characters. The rest is room for the lines that say what was cut.
constexpr std::size_t commentBytes = 63'000;

/// A comment, filled section by section with whole pieces.
class Comment {
 public:
  void add(std::string_view text) { text_ += text; }

  /// Adds the pieces that fit in a share of the room left, and counts the others.
  void addSection(std::string_view head, const std::vector<std::string>& pieces, std::size_t percent,
                  std::string_view noun) {
    if (pieces.empty()) return;
    const std::size_t end = text_.size() + (commentBytes - std::min(commentBytes, text_.size())) * percent / 100;
    text_.append("\n").append(head);
    std::int64_t omitted = 0;
    for (const std::string& piece : pieces) {
      if (text_.size() + piece.size() > end) {
        ++omitted;
      } else {
        text_ += piece;
      }
    }
    if (omitted > 0) text_ += fmt::format("\n_{} left out, to fit in a comment._\n", counted(omitted, noun));
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

std::string fenced(const std::string& text) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += fence;
  return fmt::format("{0}text\n{1}{2}{0}\n", fence, text, text.ends_with('\n') ? "" : "\n");
}

std::string detailsOf(const plan::Plan& plan, const Style& style) {
  std::string body;
  for (const std::string& cause : causesAsText(plan, style)) body += "Cause    " + printable(cause) + '\n';
  if (const std::string remedy = remediationOf(plan); !remedy.empty()) body += "Flux     " + printable(remedy) + '\n';
  for (const std::string& assumption : assumptionsOf(plan)) body += "Assumes  " + printable(assumption) + '\n';
  body += (body.empty() ? "" : "\n") + stepsAsText(plan, {.allSteps = style.allSteps});
  return fmt::format("<details><summary>{} in {}</summary>\n\n{}\n</details>\n", xmlText(plan.object.text()),
                     xmlText(plan.target), fenced(body));
}

/// What is deleted comes first, so that it is the last to be left out.
std::vector<std::string> changeRows(const Report& report, const Style& style) {
  std::vector<std::string> rows;
  for (const bool destroys : {true, false}) {
    for (const plan::ObjectChange& change :
         report.changes ? std::span(*report.changes) : std::span<const plan::ObjectChange>()) {
      if ((change.action == plan::ObjectAction::remove || change.action == plan::ObjectAction::replace) != destroys)
        continue;
      rows.push_back(fmt::format("| {0}{1}{0} | {2} | {3} | {4} | {5} |\n", destroys ? "**" : "", nameOf(change.action),
                                 markdownText(change.object.text()), markdownText(change.target), name(change.applier),
                                 markdownText(detailOf(change, style))));
    }
  }
  return rows;
}

std::vector<std::string> findingRows(const Report& report) {
  std::vector<std::string> rows;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    for (const Diagnostic& diagnostic : report.diagnostics) {
      if (diagnostic.severity != severity) continue;
      rows.push_back(fmt::format(
          "| {} | {} | {} | `{}` |\n", severity == Severity::error ? "**error**" : name(severity),
          markdownText(placeOf(diagnostic.location)), markdownText(sentenceOf(diagnostic)), name(diagnostic.rule)));
    }
  }
  return rows;
}

}  // namespace

std::string asMarkdown(const Report& report, const Style& style) {
  std::vector<std::string> failures;
  failures.reserve(report.failures.size());
  for (const std::string& failure : report.failures)
    failures.push_back("- **Not checked:** " + markdownText(failure) + '\n');
  std::vector<std::string> workloads;
  std::vector<std::string> details;
  for (const plan::Plan& plan : report.plans) {
    if (isUnchanged(plan)) continue;
    workloads.push_back(fmt::format("| {} | {} | {} | {} |\n", markdownText(plan.object.text()),
                                    markdownText(plan.target), name(plan.applier), markdownText(verdictOf(plan))));
    if (!plan.forecast.steps.empty() || !plan.change.causes.empty()) details.push_back(detailsOf(plan, style));
  }

  Comment comment;
  comment.add(fmt::format("### preroll\n\n{}\n", markdownText(summaryOf(report))));
  comment.addSection("", failures, 20, "failure");
  comment.addSection("| Workload | Target | Applier | Verdict |\n|---|---|---|---|\n", workloads, 40, "workload");
  comment.addSection("| Change | Object | Target | Applier | What |\n|---|---|---|---|---|\n",
                     changeRows(report, style), 40, "change");
  if (const std::string unchanged = unchangedAsText(report); !unchanged.empty()) comment.add('\n' + unchanged);
  comment.addSection("", details, report.diagnostics.empty() ? 100 : 60, "rollout");
  comment.addSection("| Severity | Place | Finding | Rule |\n|---|---|---|---|\n", findingRows(report), 100, "finding");
  return comment.text();
}

}  // namespace preroll::report
