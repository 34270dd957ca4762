#include <algorithm>
#include <ranges>

#include "report/changes.h"
#include "report/escape.h"
#include "report/formats.h"
#include "report/plan_report.h"
#include "report/verdict.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::report {
namespace {

/// GitHub refuses a comment of more than 65,536 characters. The rest is room for the lines that say what was cut.
constexpr std::size_t commentBytes = 56'000;

/// A whole row or fold, which tells of that many things.
struct Piece {
  std::string text;
  std::size_t count = 1;
};

/// A comment, filled section by section with whole pieces.
class Comment {
 public:
  void add(std::string_view text) { text_ += text; }

  /// Adds the pieces that fit in a share of the room left, and counts the others.
  void addSection(std::string_view head, const std::vector<Piece>& pieces, std::size_t percent, std::string_view noun) {
    if (pieces.empty()) return;
    const std::size_t end = text_.size() + (commentBytes - std::min(commentBytes, text_.size())) * percent / 100;
    text_.append("\n").append(head);
    std::size_t omitted = 0;
    for (const Piece& piece : pieces) {
      if (text_.size() + piece.text.size() > end) {
        omitted += piece.count;
      } else {
        text_ += piece.text;
      }
    }
    if (omitted > 0)
      text_ +=
          fmt::format("\n_{} left out, to fit in a comment._\n", counted(static_cast<std::int64_t>(omitted), noun));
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

std::string folded(const std::string& title, const std::string& body) {
  return fmt::format("<details><summary>{}</summary>\n\n{}\n</details>\n", htmlText(title), fenced(body));
}

/// With the first few names, and the applier unless that is kubectl.
std::string subjectsCell(const Subjects& subjects, ApplierName applier) {
  const std::string names =
      subjects.names.size() > 1 ? "<br>" + markdownText(listedBriefly(subjects.names, fewObjects)) : "";
  return fmt::format("{}{} | {}{}", markdownText(nounOf(subjects)), names, markdownText(placesOf(subjects)),
                     applier == ApplierName::kubectl ? "" : fmt::format(", under {}", name(applier)));
}

/// With --summary, each object has a row of its own.
template <typename Entry>
std::vector<Entry> asRows(std::vector<Entry> entries, const Style& style) {
  if (!style.summary) return entries;
  std::vector<Entry> rows;
  for (const Entry& entry : entries) std::ranges::move(byObject(entry), std::back_inserter(rows));
  return rows;
}

std::vector<Piece> workloadRows(const std::vector<PlanEntry>& entries, const Style& style) {
  constexpr std::size_t causesInRow = 3;
  std::vector<Piece> rows;
  for (const PlanEntry& plans : asRows(entries, style)) {
    const plan::Plan& plan = *plans.front();
    const std::vector<std::string> causes = causesAsText(plans, style, false);
    std::string cell;
    for (const std::string& cause : causes | std::views::take(causesInRow))
      cell += (cell.empty() ? "" : "<br>") + markdownText(cause);
    if (causes.size() > causesInRow) cell += fmt::format("<br>and {} more", plan.change.causes.size() - causesInRow);
    rows.push_back({fmt::format("| {0} | {1}{2}{1} | {3} |\n", subjectsCell(subjectsOf(plans), plan.applier),
                                harmOf(plan) == Harm::none ? "" : "**", markdownText(verdictOf(plan)), cell),
                    plans.size()});
  }
  return rows;
}

/// What is deleted comes first, so that it is the last to be left out.
std::vector<Piece> changeRows(std::vector<ChangeEntry> entries, const Style& style) {
  const auto destroys = [](const ChangeEntry& changes) {
    return changes.front()->action == plan::ObjectAction::remove ||
           changes.front()->action == plan::ObjectAction::replace;
  };
  std::ranges::stable_partition(entries, destroys);
  std::vector<Piece> rows;
  for (const ChangeEntry& changes : asRows(std::move(entries), style)) {
    rows.push_back(
        {fmt::format("| {0}{1}{0} | {2} | {3} |\n", destroys(changes) ? "**" : "", nameOf(changes.front()->action),
                     subjectsCell(subjectsOf(changes), changes.front()->applier),
                     markdownText(detailOf(changes, style))),
         changes.size()});
  }
  return rows;
}

std::vector<Piece> rolloutFolds(const std::vector<PlanEntry>& entries, const Style& style) {
  std::vector<Piece> folds;
  for (const PlanEntry& plans : entries) {
    const plan::Plan& plan = *plans.front();
    if (plan.forecast.steps.empty() && plan.change.causes.empty() && plans.size() == 1) continue;
    folds.push_back(
        {folded("Steps for " + titleOf(subjectsOf(plans)), detailsAsText(plans, {.allSteps = style.allSteps})),
         plans.size()});
  }
  return folds;
}

/// The objects that a row has no room for, each with its own values unless all have the same.
std::vector<Piece> objectFolds(const std::vector<ChangeEntry>& entries, const Style& style) {
  std::vector<Piece> folds;
  for (const ChangeEntry& changes : entries) {
    const Subjects subjects = subjectsOf(changes);
    const bool areAlike = detailOf(changes, style) == detailOf({changes.front()}, style);
    if (subjects.names.size() <= fewObjects && areAlike) continue;
    std::string lines;
    for (const plan::ObjectChange* change : areAlike ? ChangeEntry() : changes)
      lines +=
          printable(fmt::format("{}: {}", titleOf(subjectsOf(ChangeEntry{change})), detailOf({change}, style))) + '\n';
    for (const std::string& name : areAlike ? subjects.names : std::vector<std::string>())
      lines += printable(name) + '\n';
    folds.push_back({folded(fmt::format("{} to {}", nounOf(subjects), nameOf(changes.front()->action)), lines)});
  }
  return folds;
}

template <typename Test>
std::vector<Piece> findingRows(const std::vector<FindingEntry>& entries, const Test& isWanted) {
  std::vector<Piece> rows;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    for (const FindingEntry& findings : entries) {
      const Diagnostic& finding = *findings.front();
      if (finding.severity != severity || !isWanted(finding)) continue;
      rows.push_back(
          {fmt::format("| {} | {} | {} | `{}` |\n", severity == Severity::error ? "**error**" : name(severity),
                       markdownText(placeOf(finding.location)), markdownText(sentenceOf(findings)), name(finding.rule)),
           findings.size()});
    }
  }
  return rows;
}

}  // namespace

std::string asMarkdown(const Report& report, const Style& style) {
  constexpr std::string_view findingsHead = "| Severity | Place | Finding | Rule |\n|---|---|---|---|\n";
  Comment comment;
  const auto addLine = [&](const std::string& line) {
    constexpr std::size_t longest = 600;
    if (!line.empty()) comment.add('\n' + markdownText(cutShort(trimmed(line), longest)) + '\n');
  };
  const Verdict verdict = verdictOn(report);
  comment.add(fmt::format("### preroll: {}\n", lowercase(verdict.outcome.substr(0, verdict.outcome.size() - 1))));
  for (const auto& [label, line] : verdict.lines)
    comment.add(fmt::format("- **{}:** {}.\n", label, markdownText(line)));

  std::vector<Piece> failures;
  failures.reserve(report.failures.size());
  for (const std::string& failure : report.failures)
    failures.push_back({"**Not checked:** " + markdownText(failure) + "\n\n"});
  const std::vector<FindingEntry> findings = findingEntries(report, style);
  const std::vector<PlanEntry> plans = planEntries(report);
  const std::vector<ChangeEntry> changes = changeEntries(report);
  const auto isUrgent = [](const Diagnostic& finding) {
    return !finding.isOld() && finding.severity != Severity::note;
  };
  const auto isNote = [](const Diagnostic& finding) { return !finding.isOld() && finding.severity == Severity::note; };

  comment.addSection("", failures, 20, "failure");
  comment.addSection(findingsHead, findingRows(findings, isUrgent), plans.empty() && changes.empty() ? 90 : 50,
                     "finding");
  comment.addSection("| Workload | In | Plan | Cause |\n|---|---|---|---|\n", workloadRows(plans, style), 50,
                     "workload");
  comment.addSection("| Change | Object | In | What |\n|---|---|---|---|\n", changeRows(changes, style), 60, "change");
  if (!style.summary) {
    comment.addSection("", rolloutFolds(plans, style), 70, "rollout");
    comment.addSection("", objectFolds(changes, style), 60, "list");
  }
  comment.addSection(findingsHead, findingRows(findings, isNote), 80, "note");
  addLine(unchangedAsText(report));
  addLine(oldFindingsOf(report, style));
  comment.addSection(findingsHead, findingRows(findings, std::mem_fn(&Diagnostic::isOld)), 100, "old finding");
  addLine(summaryOf(report));
  return comment.text();
}

}  // namespace preroll::report
