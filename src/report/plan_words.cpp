#include "report/plan_words.h"

#include "report/escape.h"
#include "report/plan_report.h"
#include "report/terminal.h"

namespace preroll::report {
namespace {

using plan::Change;
using plan::Count;
using plan::Outcome;
using plan::Plan;

template <typename Enum>
std::string_view pick(Enum value, std::initializer_list<std::string_view> names) {
  return names.begin()[static_cast<std::size_t>(value)];
}

std::string whyOldPodsStay(const Plan& plan) {
  if (plan.strategy.type == plan::StrategyType::onDelete) return "OnDelete replaces a pod only when it is deleted";
  if (plan.strategy.type == plan::StrategyType::none)
    return "a ReplicaSet uses its template only for pods that it adds";
  return fmt::format("the partition is {}", plan.strategy.partition);
}

std::string replacementOf(const Plan& plan) {
  const std::string sizes = fmt::format("from {} to {}", plan.replicasBefore, counted(plan.replicas, "pod"));
  const bool scales = plan.replicas != plan.replicasBefore;
  if (plan.outcome == Outcome::partial) {
    const Count updated = plan.final.pods - plan.outdatedAtEnd;
    return fmt::format("{} {} of {}: {}.", scales ? "Scales " + sizes + " and updates" : "Updates",
                       updated == 0 ? "none" : std::to_string(updated), counted(plan.final.pods, "pod"),
                       whyOldPodsStay(plan));
  }
  if (scales)
    return fmt::format("Scales {}{}.", sizes,
                       plan.replicas > 0 && plan.outdatedAtStart > 0 ? " and replaces the old ones" : "");
  if (plan.outdatedAtStart == 0) return "Replaces no pod.";
  if (plan.outdatedAtStart < plan.start.pods)
    return fmt::format("Replaces {} of {} pods.", plan.outdatedAtStart, plan.start.pods);
  return plan.start.pods == 1 ? "Replaces its only pod." : fmt::format("Replaces all {} pods.", plan.start.pods);
}

std::string actionOf(const Plan& plan) {
  if (plan.outcome == Outcome::stalled) {
    return fmt::format("Stalls with {} of {} available{}.", plan.final.available, counted(plan.replicas, "pod"),
                       plan.stallReason.empty() ? "" : ", because " + plan.stallReason);
  }
  if (plan.outcome == Outcome::paused) {
    if (plan.change == Change::create) return "Is paused, so it creates no pod until it is resumed.";
    if (plan.replicas != plan.replicasBefore)
      return fmt::format("Is paused, and only scales from {} to {}.", plan.replicasBefore, plan.replicas);
    return "Is paused, so no pod is replaced until it is resumed.";
  }
  if (plan.change == Change::create) return fmt::format("Creates {}.", counted(plan.replicas, "pod"));
  if (plan.change == Change::scale && plan.outdatedAtStart == 0) {
    if (plan.replicas == plan.replicasBefore) return "Moves its pods to other ordinals.";
    return fmt::format("Scales from {} to {}.", plan.replicasBefore, counted(plan.replicas, "pod"));
  }
  if (plan.change != Change::none) return replacementOf(plan);
  if (!plan.acts) return "Changes nothing.";
  return plan.outdatedAtStart > plan.outdatedAtEnd ? "Goes on with its rollout. " + replacementOf(plan)
                                                   : "Waits for its pods.";
}

}  // namespace

std::string_view nameOf(Change change) {
  return pick(change, {"create", "rollout", "scale", "none", "remove", "rejected"});
}
std::string_view nameOf(Outcome outcome) { return pick(outcome, {"complete", "stalled", "paused", "partial"}); }
std::string_view nameOf(plan::Action action) { return pick(action, {"scale", "create", "delete", "ready"}); }
std::string_view nameOf(plan::StrategyType type) {
  return pick(type, {"RollingUpdate", "Recreate", "OnDelete", "None"});
}

std::string_view nameOf(plan::Progress reason) {
  return pick(reason, {"", "NewReplicaSetCreated", "ReplicaSetUpdated", "NewReplicaSetAvailable", "DeploymentPaused",
                       "DeploymentResumed", "ProgressDeadlineExceeded"});
}

std::string_view statusOf(plan::Progress reason) {
  return pick(reason, {"Unknown", "True", "True", "True", "Unknown", "Unknown", "False"});
}

std::string requestsAsText(Count milliCpu, Count memoryBytes) {
  constexpr Count mebibyte = Count{1} << 20;
  const Count mebibytes = memoryBytes / mebibyte + (memoryBytes % mebibyte > 0 ? 1 : 0);
  std::vector<std::string> parts;
  if (milliCpu > 0)
    parts.push_back(milliCpu % 1000 == 0 ? fmt::format("{} CPU", milliCpu / 1000) : fmt::format("{}m CPU", milliCpu));
  if (mebibytes > 0) {
    parts.push_back(mebibytes % 1024 == 0 ? fmt::format("{}Gi memory", mebibytes / 1024)
                                          : fmt::format("{}Mi memory", mebibytes));
  }
  return listed(parts);
}

std::string tableAsText(const std::vector<std::vector<std::string>>& rows, const Style& style) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], widthOf(printable(row[i])));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      line.append(cell).append(widths[i] - widthOf(cell) + 3, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += "  " + (text.empty() ? painted(line, faint, style) : line) + '\n';
  }
  return text;
}

std::string verdictOf(const Plan& plan) {
  if (plan.change == Change::rejected) return "Is rejected, so nothing changes. See the errors.";
  if (plan.change == Change::remove) return "Is gone from the manifests. It is deleted only if the applier prunes.";
  if (!plan.scenes.empty()) {
    return fmt::format("Ends {} with {} of {} available.", nameOf(plan.outcome), plan.final.available,
                       counted(plan.replicas, "pod"));
  }
  std::string verdict = plan.undoTo ? fmt::format("Rolls back to revision {}. ", *plan.undoTo) : "";
  verdict += actionOf(plan);
  const bool onlyScales = plan.change != Change::rollout && plan.outdatedAtStart == 0;
  if (!plan.acts || onlyScales || plan.replicas == 0) return verdict;
  const auto [least, most] = plan.bounds;
  verdict += least == 0 ? " For a time none is available"
                        : fmt::format(" At least {} {} available", least, least == 1 ? "stays" : "stay");
  return verdict + fmt::format("; at most {} {} at once.", most, most == 1 ? "runs" : "run");
}

}  // namespace preroll::report
