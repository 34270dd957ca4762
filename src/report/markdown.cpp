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
/// Up to here, the comment for a single new value has steps. With its last lines, it is then under 5 kB.
constexpr std::size_t bumpBytes = 4300;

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

/// With the applier, unless that is kubectl.
std::string placesAndApplier(const Subjects& subjects, ApplierName applier) {
  return markdownText(placesOf(subjects)) +
         (applier == ApplierName::kubectl ? "" : fmt::format(", under {}", name(applier)));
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
    const Subjects subjects = subjectsOf(plans);
    const std::string names = subjects.names.size() > 1 ? "<br>" + markdownText(listedBriefly(subjects.names, 2)) : "";
    rows.push_back({fmt::format("| {0}{1} | {2} | {3}{4}{3} | {5} |\n", markdownText(nounOf(subjects)), names,
                                placesAndApplier(subjects, plan.applier), harmOf(plan) == Harm::none ? "" : "**",
                                markdownText(verdictOf(plan)), cell),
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
    const Subjects subjects = subjectsOf(changes);
    const bool namesAll = subjects.names.size() > 1 && subjects.names.size() <= fewObjects;
    const std::string detail = detailOf(changes, style);
    rows.push_back(
        {fmt::format("- {0}{1}{0} {2}{3} in {4}{5}\n", destroys(changes) ? "**" : "", nameOf(changes.front()->action),
                     markdownText(nounOf(subjects)), namesAll ? " (" + markdownText(listed(subjects.names)) + ')' : "",
                     placesAndApplier(subjects, changes.front()->applier),
                     detail.empty() ? "" : ": " + markdownText(detail)),
         changes.size()});
  }
  return rows;
}

std::vector<Piece> rolloutFolds(const std::vector<PlanEntry>& entries, const Style& style) {
  std::vector<Piece> folds;
  StepsShown shown;
  for (const PlanEntry& plans : entries) {
    const plan::Plan& plan = *plans.front();
    if (plan.forecast.steps.empty() && plan.change.causes.empty() && plans.size() == 1) continue;
    folds.push_back(
        {folded("Steps for " + titleOf(subjectsOf(plans)), detailsAsText(plans, {.allSteps = style.allSteps}, shown)),
         plans.size()});
  }
  return folds;
}

/// Whether one new value is behind all the entries, and their rows name every workload.
bool isOneBump(const std::vector<PlanEntry>& entries) {
  return std::ranges::all_of(entries, [&](const PlanEntry& plans) {
    const std::vector<plan::Cause>& causes = plans.front()->change.causes;
    const std::vector<plan::Cause>& first = entries.front().front()->change.causes;
    return !causes.empty() && !first.empty() && causes.front().to == first.front().to &&
           subjectsOf(plans).names.size() <= 2;
  });
}

/// The objects that a row has no room for, by their values unless all have the same.
std::vector<Piece> objectFolds(const std::vector<ChangeEntry>& entries, const Style& style) {
  std::vector<Piece> folds;
  for (const ChangeEntry& changes : entries) {
    const Subjects subjects = subjectsOf(changes);
    std::map<std::string, ChangeEntry> byDetail;
    for (const plan::ObjectChange* change : changes) byDetail[detailOf({change}, style)].push_back(change);
    if (subjects.names.size() <= fewObjects && byDetail.size() == 1) continue;
    std::string lines;
    for (const auto& [detail, alike] : byDetail) {
      const Subjects some = subjectsOf(alike);
      if (byDetail.size() > 1) lines += printable(fmt::format("In {}: {}", placesOf(some), detail)) + '\n';
      for (const std::string& name : some.names) lines += "  " + printable(name) + '\n';
    }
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
      rows.push_back({fmt::format("- **{}** `{}` at {}: {}\n", name(severity), name(finding.rule),
                                  markdownText(placeOf(finding.location)), markdownText(sentenceOf(findings))),
                      findings.size()});
    }
  }
  return rows;
}

}  // namespace

std::string asMarkdown(const Report& report, Style style) {
  style.afterField = ": ";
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
  comment.addSection("**Findings**\n", findingRows(findings, isUrgent), plans.empty() && changes.empty() ? 90 : 50,
                     "finding");
  comment.addSection("| Workload | In | Plan | Cause |\n|---|---|---|---|\n", workloadRows(plans, style), 50,
                     "workload");
  comment.addSection("**Changes**\n", changeRows(changes, style), 60, "change");
  if (!style.summary) {
    // The table has each cluster's bounds, so the steps of the first few are enough.
    std::vector<Piece> folds = rolloutFolds(plans, style);
    std::size_t size = comment.text().size();
    const auto isTooMuch = [&](const Piece& fold) {
      return (size += fold.text.size()) > bumpBytes && &fold != folds.data();
    };
    const auto spared = isOneBump(plans) && !style.allSteps ? folds.end() - std::ranges::find_if(folds, isTooMuch) : 0;
    folds.erase(folds.end() - spared, folds.end());
    comment.addSection("", folds, 70, "rollout");
    if (spared > 0) addLine(fmt::format("The steps of {} are left out (--all-steps).", counted(spared, "more row")));
    comment.addSection("", objectFolds(changes, style), 60, "list");
  }
  comment.addSection("**Notes**\n", findingRows(findings, isNote), 80, "note");
  addLine(unchangedAsText(report));
  addLine(oldFindingsOf(report, style));
  comment.addSection("", findingRows(findings, std::mem_fn(&Diagnostic::isOld)), 100, "old finding");
  addLine(summaryOf(report));
  return comment.text();
}

}  // namespace preroll::report
