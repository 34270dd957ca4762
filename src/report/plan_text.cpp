#include <limits>

#include "report/changes.h"
#include "report/escape.h"
#include "report/plan_report.h"
#include "report/plan_words.h"
#include "report/terminal.h"

namespace preroll::report {
namespace {

using plan::ChangeKind;
using plan::Count;
using plan::durationText;
using plan::Outcome;
using plan::Plan;
using plan::StrategyType;
using plan::WorkloadKind;
using Lines = std::vector<std::string>;

constexpr std::size_t shownCauses = 10;

bool replacesPods(const Plan& plan) {
  return plan.change.kind == ChangeKind::rollout || plan.forecast.outdatedAtStart > plan.forecast.outdatedAtEnd;
}

std::string budgetOf(std::string_view name, plan::Budget written, Count pods) {
  if (!written.percent && written.value == pods) return fmt::format(", {} {}", name, pods);
  return fmt::format(", {} {}{} = {}", name, written.value, written.percent ? "%" : "", pods);
}

Lines strategyOf(const Plan& plan) {
  const plan::Strategy& strategy = plan.change.strategy;
  if (!replacesPods(plan) || plan.change.isDeleted || strategy.type == StrategyType::none) return {};
  const bool statefulSet = plan.kind == WorkloadKind::statefulSet;
  std::string text(nameOf(strategy.type));
  if (statefulSet) text += strategy.parallel ? ", Parallel" : ", OrderedReady";
  if (strategy.type != StrategyType::rollingUpdate) return {text};
  if (!statefulSet) text += budgetOf("maxSurge", strategy.writtenSurge, strategy.maxSurge);
  if (!statefulSet || strategy.maxUnavailable > 1)
    text += budgetOf("maxUnavailable", strategy.writtenUnavailable, strategy.maxUnavailable);
  if (strategy.partition > 0) text += fmt::format(", partition {}", strategy.partition);
  return {text};
}

Lines fixOf(const Plan& plan) {
  return plan.forecast.fix ? Lines{plan.forecast.fix->text(plan.change.replicas)} : Lines();
}

Lines timeOf(const Plan& plan) {
  if (!plan.forecast.timing || plan.forecast.outcome == Outcome::stalled) return {};
  const plan::Timing& timing = *plan.forecast.timing;
  Lines lines{timing.total > 0 ? "about " + durationText(timing.total) : "at once"};
  if (timing.untilGone > timing.total)
    lines[0] += fmt::format("; deleted pods may take until {} to stop", durationText(timing.untilGone));
  if (timing.missesDeadline)
    lines.emplace_back(
        "a step takes longer than the progress deadline: it reports ProgressDeadlineExceeded on the way");
  return lines;
}

Lines capacityOf(const Plan& plan) {
  if (!plan.forecast.capacity || !replacesPods(plan)) return {};
  std::string text =
      fmt::format("up to {}, counting terminating ones", counted(plan.forecast.capacity->peakPods, "pod"));
  const std::string requests =
      requestsAsText(plan.forecast.capacity->extraMilliCpu, plan.forecast.capacity->extraMemoryBytes);
  return {requests.empty() ? text : fmt::format("{}; {} above steady requests", text, requests)};
}

Lines rangeOf(const Plan& plan) {
  if (!plan.forecast.autoscaled) return {};
  const auto& [least, most, fewest, share] = *plan.forecast.autoscaled;
  std::string text =
      fmt::format("autoscaled from {} to {}: at worst {} of {} available", least, most, fewest.available, fewest.pods);
  if (share != fewest) text += fmt::format(", and the smallest share is {} of {}", share.available, share.pods);
  return {text};
}

Lines namesOf(const Plan& plan) {
  Lines lines;
  for (const plan::RevisionRow& row : plan.forecast.revisions) {
    const bool involved =
        std::ranges::find(plan.forecast.steps, row.number, &plan::Step::revision) != plan.forecast.steps.end();
    if (involved && !row.name.empty()) lines.push_back(fmt::format("{} is {}", row.number, row.name));
  }
  return lines;
}

std::string failureOf(const Plan& plan) {
  if (!plan.forecast.blockingPod.empty()) {
    const std::string_view condition =
        plan.forecast.outcome == Outcome::stalled ? "" : "If the pod that is not ready stays so, nothing moves.\n  ";
    return fmt::format("  {0}The controller waits for {1} instead of replacing it: kubectl delete pod {1}\n", condition,
                       printable(plan.forecast.blockingPod));
  }
  if (!replacesPods(plan) || plan.forecast.outcome == Outcome::stalled ||
      plan.forecast.ifNewPodsFail == plan.forecast.final)
    return "";
  std::string text = fmt::format("  If the new pods never become ready, it stalls with {} available",
                                 plan.forecast.ifNewPodsFail.available);
  if (plan.forecast.timing && plan.forecast.timing->deadline) {
    text += " and reports\n  ProgressDeadlineExceeded after " + durationText(*plan.forecast.timing->deadline);
  }
  text += ". Kubernetes does not roll back by itself.\n";
  if (!plan.forecast.podBlockingRevert.empty()) {
    text += fmt::format("  Reverting the template then does nothing until pod {} is deleted by hand.\n",
                        printable(plan.forecast.podBlockingRevert));
  }
  return text;
}

std::string_view colourOf(const Plan& plan) {
  const Harm harm = harmOf(plan);
  if (harm == Harm::refusal || harm == Harm::stall) return "1;31";
  const bool isPlain =
      harm == Harm::none && plan.change.kind != ChangeKind::remove && plan.forecast.outcome == Outcome::complete;
  return isPlain ? "1;32" : "1;33";
}

/// As many names to a line as fit.
Lines wrapped(const std::vector<std::string>& names, const Style& style) {
  constexpr std::size_t width = 100;
  constexpr std::size_t mostNames = 60;
  const std::string all = listedBriefly(names, style.allSteps ? names.size() : mostNames);
  Lines lines(1);
  for (const std::string_view word : split(all, ' ')) {
    if (!lines.back().empty() && lines.back().size() + word.size() >= width) lines.emplace_back();
    lines.back().append(lines.back().empty() ? "" : " ").append(word);
  }
  return lines;
}

std::string headingOf(const PlanEntry& plans, bool nameTarget, const Style& style) {
  const Plan& plan = *plans.front();
  if (plans.size() > 1) {
    const Subjects subjects = subjectsOf(plans);
    return painted(printable(nounOf(subjects)), bold, style) +
           (nameTarget ? " in " + printable(placesOf(subjects)) : "");
  }
  const std::uint32_t line = plan.location.position.line;
  return fmt::format("{} ({}{})", painted(printable(plan.object.text()), bold, style),
                     printable(plan.location.file) + (line > 0 ? fmt::format(":{}", line) : ""),
                     nameTarget ? ", in " + printable(plan.target) : "");
}

/// A line for each workload, whichever clusters it is in.
std::string plansInBrief(const std::vector<PlanEntry>& entries, bool nameTarget, const Style& style) {
  std::string text;
  for (const PlanEntry& entry : entries) {
    for (const PlanEntry& plans : byObject(entry)) {
      const Lines causes = causesAsText(plans, style, false);
      const Subjects subjects = subjectsOf(plans);
      text +=
          fmt::format("{}{}: {}{}{}\n", painted(printable(nounOf(subjects)), bold, style),
                      nameTarget ? " in " + printable(placesOf(subjects)) : "",
                      painted(printable(verdictOf(*plans.front())), colourOf(*plans.front()), style),
                      causes.empty() ? "" : " Cause: " + printable(causes.front()),
                      causes.size() > 1 ? fmt::format("; and {} more", plans.front()->change.causes.size() - 1) : "");
    }
  }
  return text;
}

std::string totalCapacityOf(const Report& report) {
  const auto isRolling = [](const Plan& plan) { return plan.forecast.capacity && replacesPods(plan); };
  if (std::ranges::count_if(report.plans, isRolling) < 2) return "";
  const plan::Capacity total = totalCapacity(report.plans);
  const std::string requests = requestsAsText(total.extraMilliCpu, total.extraMemoryBytes);
  return fmt::format("Together, the workloads that change run up to {}{}.\n", counted(total.peakPods, "pod"),
                     requests.empty() ? "" : fmt::format(", with {} above steady requests", requests));
}

}  // namespace

Lines causesAsText(const PlanEntry& plans, const Style& style, bool withPlaces) {
  const Plan& plan = *plans.front();
  if (plan.change.hypothetical) return {"any change to the pod template"};
  if (plan.change.reloadedBy) return {plan.change.reloadedBy->text() + " changes, and Reloader restarts the pods"};
  Lines lines;
  for (const plan::Cause& cause : plan.change.causes) {
    if (lines.size() == shownCauses && !style.allSteps) {
      lines.push_back(fmt::format("and {} more (--all-steps)", plan.change.causes.size() - shownCauses));
      break;
    }
    std::vector<const plan::Cause*> alike;
    alike.reserve(plans.size());
    for (const Plan* each : plans) alike.push_back(&each->change.causes[lines.size()]);
    lines.push_back(causeAsText(alike, style));
    if (const auto& at = cause.location; at && withPlaces) {
      const auto isElsewhere = [&](const plan::Cause* other) {
        return other->location && other->location->file != at->file;
      };
      lines.back() +=
          fmt::format("  ({}{}{})", at->file, at->position.line > 0 ? fmt::format(":{}", at->position.line) : "",
                      std::ranges::any_of(alike, isElsewhere) ? " and elsewhere" : "");
    }
  }
  return lines;
}

std::string detailsAsText(const PlanEntry& plans, const Style& style, StepsShown& shown) {
  const Plan& plan = *plans.front();
  std::string text;
  const auto add = [&](std::string_view label, const Lines& lines) {
    for (const std::string& entry : lines) {
      text += fmt::format("  {}{}\n", painted(fmt::format("{:<10}", &entry == lines.data() ? label : ""), faint, style),
                          printable(entry));
    }
  };
  // Where the workloads differ, the first that has something to say speaks for all.
  const auto addShared = [&](std::string_view label, Lines (*linesOf)(const Plan&)) {
    const auto speaker = std::ranges::find_if(plans, [&](const Plan* one) { return !linesOf(*one).empty(); });
    if (speaker == plans.end()) return;
    Lines lines = linesOf(**speaker);
    if (std::ranges::any_of(plans, [&](const Plan* other) { return linesOf(*other) != lines; }))
      lines.back() += fmt::format(" (for {}; the others vary)", (*speaker)->object.name);
    add(label, lines);
  };
  const Subjects subjects = subjectsOf(plans);
  if (subjects.names.size() > 1) add("Names", wrapped(subjects.names, style));
  if (subjects.clusters.size() > fewPlaces) add("In", wrapped(subjects.clusters, style));
  addShared("Fix", fixOf);
  add("Cause", causesAsText(plans, style));
  add("Applier", {std::string(name(plan.applier))});
  addShared("Strategy", strategyOf);
  addShared("Range", rangeOf);
  addShared("Time", timeOf);
  addShared("Capacity", capacityOf);
  if (const std::string remedy = remediationOf(plan); !remedy.empty()) add("Flux", {remedy});
  addShared("Revision", namesOf);
  addShared("Assumes", assumptionsOf);
  std::string steps;
  for (const std::string& part : {plan.forecast.acts ? stepsAsText(plan, style) : "", failureOf(plan)})
    steps += part.empty() ? "" : '\n' + part;
  const auto [earlier, isFirst] = shown.try_emplace(steps, nounOf(subjects));
  if (isFirst || !plan.forecast.acts || style.allSteps) return text + steps;
  add("Steps", {"as for " + earlier->second + " above"});
  return text;
}

Harm harmOf(const Plan& plan) {
  const plan::Forecast& forecast = plan.forecast;
  if (plan.change.kind == ChangeKind::rejected) return Harm::refusal;
  if (plan.change.kind == ChangeKind::remove) return plan.change.isDeleted ? Harm::deletion : Harm::none;
  if (forecast.outcome == Outcome::stalled) return Harm::stall;
  if (forecast.acts && forecast.bounds.minAvailable == 0 && forecast.start.available > 0) return Harm::outage;
  return forecast.mayStall ? Harm::possibleStall : Harm::none;
}

plan::Capacity totalCapacity(std::span<const Plan> plans) {
  const auto add = [](Count& sum, Count more) { sum += std::min(more, std::numeric_limits<Count>::max() - sum); };
  plan::Capacity total;
  for (const Plan& plan : plans) {
    if (!plan.forecast.capacity) continue;
    add(total.peakPods, plan.forecast.capacity->peakPods);
    add(total.extraMilliCpu, plan.forecast.capacity->extraMilliCpu);
    add(total.extraMemoryBytes, plan.forecast.capacity->extraMemoryBytes);
  }
  return total;
}

bool isUnchanged(const Plan& plan) {
  return plan.change.kind == ChangeKind::none && !plan.forecast.acts && !plan.change.undoTo && !plan.underWay &&
         plan.forecast.outcome != Outcome::stalled && plan.forecast.outcome != Outcome::paused;
}

std::string plansAsText(const Report& report, const Style& style) {
  const bool severalTargets =
      std::ranges::any_of(report.plans, [&](const Plan& plan) { return plan.target != report.plans.front().target; });
  const bool nameTarget = severalTargets || report.leftOut > 0;
  if (report.command == Command::simulate) return report.plans.empty() ? "" : scenesAsText(report.plans.front(), style);
  const std::vector<PlanEntry> entries = planEntries(report);
  if (style.summary)
    return plansInBrief(entries, nameTarget, style) + changesInBrief(report, style) + unchangedAsText(report);
  std::string text;
  StepsShown shown;
  for (const PlanEntry& plans : entries) {
    const Plan& plan = *plans.front();
    text += fmt::format("{}\n  {}\n{}\n", headingOf(plans, nameTarget, style),
                        painted(printable(verdictOf(plan)), colourOf(plan), style), detailsAsText(plans, style, shown));
  }
  const std::string changes = changesAsText(report, style);
  return text + (changes.empty() ? "" : changes + '\n') + totalCapacityOf(report) + unchangedAsText(report);
}

std::string unchangedAsText(const Report& report) {
  const Count unchanged = std::ranges::count_if(report.plans, [](const Plan& plan) {
    return plan.scenes.empty() && isUnchanged(plan) && !plan.change.editsObject;
  });
  // Where targets were left out, the count would be of some of them only.
  if (unchanged == 0 || report.leftOut > 0) return "";
  const bool othersChange = unchanged < std::ssize(report.plans) || (report.changes && !report.changes->empty());
  return fmt::format("{} {}{} unchanged.\n", unchanged, othersChange ? "other " : "",
                     unchanged == 1 ? "workload is" : "workloads are");
}

}  // namespace preroll::report
