#include "plan/steps.h"
#include "report/plan_report.h"
#include "report/plan_words.h"
#include "report/terminal.h"

namespace preroll::report {
namespace {

using plan::Action;
using plan::Count;
using plan::Step;

constexpr Count chartMarks = 20;
constexpr std::size_t foldAbove = 24;
constexpr std::size_t foldHead = 12;
constexpr std::size_t foldTail = 5;

/// Neighbouring steps that do the same to different pods.
struct Row {
  std::span<const Step> steps;
  std::size_t number = 0;  ///< Counts what the controller does; 0 for pods that become available.
  std::string text = {};
};

std::vector<Row> rowsOf(std::span<const Step> steps, bool join) {
  std::vector<Row> rows;
  std::size_t number = 0;
  for (const Step& step : steps) {
    if (join && !rows.empty() && continues(step, rows.back().steps.back())) {
      rows.back().steps = {rows.back().steps.data(), &step + 1};
    } else {
      rows.push_back({{&step, 1}, step.action == Action::ready ? 0 : ++number});
    }
  }
  return rows;
}

/// `byRevision` is for when "old" and "new" would not tell revisions apart.
std::string describe(const Row& row, bool byRevision) {
  const Step& step = row.steps.front();
  const Count count = std::ssize(row.steps);
  const std::string age = byRevision ? fmt::format("revision {}", step.revision) : step.isNew ? "new" : "old";
  if (step.action == Action::scale) {
    return fmt::format("{:<10}  {}  {} → {}", step.to > step.from ? "scale up" : "scale down", age, step.from, step.to);
  }
  std::string pods =
      count > 1 ? fmt::format("{} {} pods", count, age) : fmt::format("{} {} pod", age == "old" ? "an" : "a", age);
  if (step.ordinal) {
    pods = count > 1 ? fmt::format("pods {} to {} ({})", *step.ordinal, *row.steps.back().ordinal, age)
                     : fmt::format("pod {} ({})", *step.ordinal, age);
  }
  if (step.action == Action::ready) return pods + (count > 1 ? " become available" : " becomes available");
  return fmt::format("{} {}", nameOf(step.action), pods);
}

/// One mark a pod, or to scale where there are many. A single pod of either kind still shows.
std::string chartOf(plan::Counts totals, Count most, const Style& style) {
  const auto marks = [&](Count pods, std::string_view mark) {
    const Count count =
        most <= chartMarks || pods == 0 ? pods : std::max<Count>(1, (pods * chartMarks + most / 2) / most);
    std::string text;
    for (Count i = 0; i < count; ++i) text += mark;
    return text;
  };
  if (totals.pods == 0) return "";
  return "  " + painted(marks(totals.available, "●"), "32", style) +
         painted(marks(totals.pods - totals.available, "○"), "33", style);
}

}  // namespace

std::string stepTable(const plan::Plan& plan, std::span<const Step> steps, const Style& style) {
  if (steps.empty()) return "";
  std::vector<Row> rows = rowsOf(steps, !style.allSteps);
  std::size_t hidden = 0;
  if (!style.allSteps && rows.size() > foldAbove) {
    hidden = static_cast<std::size_t>(rows[rows.size() - foldTail].steps.data() - rows[foldHead].steps.data());
    rows.erase(rows.begin() + foldHead, rows.end() - foldTail);
  }
  const auto firstOld = std::ranges::find(steps, false, &Step::isNew);
  const bool byRevision = !plan.scenes.empty() || std::ranges::any_of(steps, [&](const Step& step) {
    return !step.isNew && step.revision != firstOld->revision;
  });
  std::size_t textWidth = 0;
  std::size_t numberWidth = 1;
  for (Row& row : rows) {
    row.text = describe(row, byRevision);
    textWidth = std::max(textWidth, widthOf(row.text));
    numberWidth = std::max(numberWidth, std::to_string(row.number).size());
  }
  const std::size_t countWidth = std::max<std::size_t>(3, std::to_string(plan.forecast.bounds.maxPods).size());
  const auto line = [&](std::string_view number, const std::string& text, const auto& old, const auto& updated,
                        const auto& available) {
    return fmt::format("  {:>{}}  {}{}  {:>{}}  {:>{}}  {:>{}}", number, numberWidth, text,
                       std::string(textWidth - widthOf(text), ' '), old, countWidth, updated, countWidth, available,
                       countWidth);
  };
  std::string text = painted(line("", "", "old", "new", "available"), faint, style) + '\n';
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (hidden > 0 && i == foldHead) {
      text +=
          painted(fmt::format("  {:>{}}  … {} more steps (--all-steps)", "", numberWidth, hidden), faint, style) + '\n';
    }
    const Step& last = rows[i].steps.back();
    text += line(rows[i].number > 0 ? std::to_string(rows[i].number) : "", rows[i].text,
                 last.totals.pods - last.updated, last.updated, last.totals.available);
    text += chartOf(last.totals, plan.forecast.bounds.maxPods, style) + '\n';
  }
  return text;
}

std::string stepsAsText(const plan::Plan& plan, const Style& style) {
  if (plan.forecast.stepsOmitted) return fmt::format("  Steps are not listed above {} pods.\n", plan::maxListedPods);
  return stepTable(plan, plan.forecast.steps, style);
}

}  // namespace preroll::report
