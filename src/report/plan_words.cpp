#include "report/plan_words.h"

#include "plan/options.h"
#include "report/escape.h"
#include "report/plan_report.h"
#include "report/terminal.h"

namespace preroll::report {
namespace {

using plan::ChangeKind;
using plan::Count;
using plan::Outcome;
using plan::Plan;

template <typename Enum>
std::string_view pick(Enum value, std::initializer_list<std::string_view> names) {
  return names.begin()[static_cast<std::size_t>(value)];
}

std::string whyOldPodsStay(const Plan& plan) {
  if (plan.change.strategy.type == plan::StrategyType::onDelete)
    return "OnDelete replaces a pod only when it is deleted";
  if (plan.change.strategy.type == plan::StrategyType::none)
    return "a ReplicaSet uses its template only for pods that it adds";
  return fmt::format("the partition is {}", plan.change.strategy.partition);
}

std::string replacementOf(const Plan& plan) {
  const std::string sizes =
      fmt::format("from {} to {}", plan.change.replicasBefore, counted(plan.change.replicas, "pod"));
  const bool scales = plan.change.replicas != plan.change.replicasBefore;
  if (plan.forecast.outcome == Outcome::partial) {
    const Count updated = plan.forecast.final.pods - plan.forecast.outdatedAtEnd;
    return fmt::format("{} {} of {}: {}.", scales ? "Scales " + sizes + " and updates" : "Updates",
                       updated == 0 ? "none" : std::to_string(updated), counted(plan.forecast.final.pods, "pod"),
                       whyOldPodsStay(plan));
  }
  if (scales)
    return fmt::format(
        "Scales {}{}.", sizes,
        plan.change.replicas > 0 && plan.forecast.outdatedAtStart > 0 ? " and replaces the old ones" : "");
  if (plan.forecast.outdatedAtStart == 0) return "Replaces no pod.";
  if (plan.forecast.outdatedAtStart < plan.forecast.start.pods)
    return fmt::format("Replaces {} of {} pods.", plan.forecast.outdatedAtStart, plan.forecast.start.pods);
  return plan.forecast.start.pods == 1 ? "Replaces its only pod."
                                       : fmt::format("Replaces all {} pods.", plan.forecast.start.pods);
}

std::string underWayOf(const Plan& plan) {
  if (!plan.underWay) return "";
  return fmt::format("{}, with {} of {} updated. ",
                     plan.underWay->isFailing ? "Its last rollout is failing" : "A rollout is already under way",
                     plan.underWay->updated, counted(plan.underWay->pods, "pod"));
}

std::string mayStallOf(const Plan& plan) {
  if (!plan.forecast.mayStall) return "";
  return fmt::format(" But {}.", plan.forecast.mayStall->text(plan.change.replicas));
}

std::string actionOf(const Plan& plan) {
  if (plan.forecast.outcome == Outcome::stalled) {
    return fmt::format("Stalls {}.", stallAsText(*plan.forecast.stall, plan.change.replicas));
  }
  if (plan.forecast.outcome == Outcome::paused) {
    if (plan.change.kind == ChangeKind::create) return "Is paused, so it creates no pod until it is resumed.";
    if (plan.change.replicas != plan.change.replicasBefore)
      return fmt::format("Is paused, and only scales from {} to {}.", plan.change.replicasBefore, plan.change.replicas);
    return "Is paused, so no pod is replaced until it is resumed.";
  }
  if (plan.change.isDeleted)
    return fmt::format("Is deleted with its {} and made anew.", counted(plan.forecast.start.pods, "pod"));
  if (plan.change.kind == ChangeKind::create) return fmt::format("Creates {}.", counted(plan.change.replicas, "pod"));
  if (plan.change.kind == ChangeKind::scale && plan.forecast.outdatedAtStart == 0) {
    if (plan.change.replicas == plan.change.replicasBefore) return "Moves its pods to other ordinals.";
    return fmt::format("Scales from {} to {}.", plan.change.replicasBefore, counted(plan.change.replicas, "pod"));
  }
  if (plan.change.kind != ChangeKind::none) return replacementOf(plan);
  if (!plan.forecast.acts) return "Changes nothing.";
  return plan.forecast.outdatedAtStart > plan.forecast.outdatedAtEnd
             ? "Goes on with its rollout. " + replacementOf(plan)
             : "Waits for its pods.";
}

}  // namespace

std::string_view nameOf(ChangeKind change) {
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

std::string remediationOf(const Plan& plan) {
  using Strategy = Remediation::Strategy;
  if (!plan.remediation || (plan.change.kind != ChangeKind::rollout && plan.change.kind != ChangeKind::scale))
    return "";
  const auto& [timeout, strategy, retries, remediatesLast] = *plan.remediation;
  const auto limit = plan::parseDuration(timeout);
  const bool isLate = plan.forecast.outcome == Outcome::stalled ||
                      (limit && plan.forecast.timing && plan.forecast.timing->total > limit->count());
  const std::string text = isLate ? fmt::format("this is not done within its timeout of {}, so ", timeout)
                                  : fmt::format("if this is not done within {}, ", timeout);
  if (strategy == Strategy::none) return text + "it marks the release as failed, and leaves the pods as they are";
  if (strategy == Strategy::retry) return text + "it leaves the pods as they are, and tries again without end";
  const std::string remedy =
      text + (strategy == Strategy::rollback ? "it rolls the release back"
                                             : "it uninstalls the release, with its pods and claims,");
  if (retries < 0) return remedy + " and tries again without end";
  if (retries == 0) return remedy + " and gives up";
  return fmt::format("{} and tries {}; the last failure {}", remedy, counted(retries, "more time"),
                     remediatesLast ? "is undone too" : "stays");
}

std::vector<std::string> assumptionsOf(const Plan& plan) {
  const plan::Assumptions& assumed = plan.assumptions;
  std::vector<std::string> lines;
  if (assumed.nodes)
    lines.push_back(fmt::format("it runs on {} nodes{}", *assumed.nodes, plan.scenes.empty() ? " (--nodes)" : ""));
  if (assumed.manifestOverridesReplicas)
    lines.emplace_back("the manifest's replicas hold, not --replicas, as nothing else scales it");
  if (const auto& least = assumed.autoscalerMinimum) {
    lines.push_back(
        fmt::format("it has {}, its autoscaler's {} (--replicas)", counted(least->replicas, "replica"), least->key));
  }
  if (assumed.replicasInCluster)
    lines.push_back(fmt::format("it has {}, as many as --cluster has of its pods (--replicas)",
                                counted(*assumed.replicasInCluster, "replica")));
  if (assumed.runningPods) {
    lines.push_back(fmt::format("only {} of its {} can run now, and the rest wait", *assumed.runningPods,
                                counted(plan.change.replicasBefore, "pod")));
  }
  if (const auto& cluster = assumed.cluster) {
    lines.push_back(fmt::format("the cluster has {}, with {} on them", counted(cluster->nodes, "node"),
                                cluster->otherPods == 0 ? "no other pod" : counted(cluster->otherPods, "other pod")));
    if (cluster->ownPodsMayBeAnywhere) lines.emplace_back("its own pods may run on any nodes that take them (--live)");
    if (cluster->ownPodsAreFromFile) lines.emplace_back("its own pods still run where --cluster has them");
    if (cluster->hasOtherWorkloads) lines.emplace_back("the other workloads take no more room than they have now");
    if (cluster->affinityIsMet)
      lines.emplace_back("the pods that its affinity asks for will be there, and leave it room");
    if (!plan.scenes.empty()) lines.emplace_back("a pod goes to the node that has the fewest of its own");
  }
  if (assumed.ignoresNodes)
    lines.emplace_back("each node has room; the known nodes are left aside, as --nodes or its status counts others");
  if (assumed.podsFromStatus) lines.emplace_back("its pods are as its status counts them");
  if (assumed.failingPods > 0)
    lines.push_back(fmt::format("{} failing now will not recover", counted(assumed.failingPods, "pod")));
  if (assumed.revertedPodsFail)
    lines.emplace_back("the pods of the reverted revision that are not ready never will be");
  if (assumed.isFirstUpgrade)
    lines.emplace_back("this is the first upgrade; a checksum of what lookup keeps changes only then (--live)");
  if (const auto& startup = assumed.startup) {
    lines.push_back(fmt::format("a pod is ready after {}, {} (--startup)", plan::durationText(startup->seconds),
                                startup->fromProbes ? "going by its probes" : "as it has no probes"));
  }
  return lines;
}

std::string verdictOf(const Plan& plan) {
  if (plan.change.kind == ChangeKind::rejected) return "Is rejected, so nothing changes. See the errors.";
  if (plan.change.kind == ChangeKind::remove) {
    return plan.change.isDeleted ? "Is deleted, with its pods."
                                 : "Is gone from the manifests. It is deleted only if the applier prunes.";
  }
  if (!plan.scenes.empty()) {
    return fmt::format("Ends {} with {} of {} available.", nameOf(plan.forecast.outcome), plan.forecast.final.available,
                       counted(plan.change.replicas, "pod"));
  }
  std::string verdict = underWayOf(plan);
  if (plan.change.undoTo) verdict += fmt::format("Rolls back to revision {}. ", *plan.change.undoTo);
  verdict += actionOf(plan);
  const bool onlyScales = plan.change.kind != ChangeKind::rollout && plan.forecast.outdatedAtStart == 0;
  const std::string mayStall = mayStallOf(plan);
  if (!plan.forecast.acts || onlyScales || plan.change.replicas == 0) return verdict + mayStall;
  const auto [least, most] = plan.forecast.bounds;
  verdict += least == 0 ? " For a time none is available"
                        : fmt::format(" At least {} {} available", least, least == 1 ? "stays" : "stay");
  return verdict + fmt::format("; at most {} {} at once.", most, most == 1 ? "runs" : "run") + mayStall;
}

}  // namespace preroll::report
