#include <algorithm>

#include "api/pod.h"
#include "rules/rule.h"

namespace preroll::rules {

namespace {

/// Placeholders that keep nodes warm idle in a stock image, and nobody rolls them.
bool onlyReservesNodes(const Field& pod) {
  return std::ranges::all_of(pod["containers"].items(), [](const Field container) {
    return isAmong(api::Image(container["image"].string()).baseName, {"pause", "busybox"}) && !container["ports"];
  });
}

/// Reports a rollout that needs a node more than it has, or may have, and says whether it did.
bool checkSpareNode(const Workload& workload, std::optional<std::int64_t> nodes, Warnings& warnings) {
  const cluster::Separation separation = cluster::separationOf(*workload.podTemplate, workload.oldTemplate());
  if (!separation || cluster::arePinnedApart(workload.pod(), workload.oldTemplate()["spec"])) return false;
  // There are never more zones than nodes, so too few nodes settles any topology; enough nodes settles only their own.
  const std::int64_t needed = workload.replicas + 1;
  const bool certain = nodes && *nodes < needed;
  if (!certain && nodes && separation.byNode()) return false;
  // Whoever asks to spread pods has a second node.
  if (!certain && needed == 2 && !separation.hostPort()) return false;
  if (!certain && onlyReservesNodes(workload.pod())) return false;
  const std::string outcome = certain ? fmt::format("needs {} nodes and has {}, so it never finishes", needed, *nodes)
                                      : fmt::format("stalls unless the pods can use at least {} {}", needed,
                                                    separation.byNode() ? "nodes" : "of them");
  warnings.report(RuleId::tooFewNodes, separatingField(workload, separation),
                  fmt::format("{}, and {}: a rollout {}", whyNoPodGoesFirst(workload), separation.text(), outcome),
                  "set strategy.rollingUpdate.maxUnavailable to 1, so that an old pod makes room first");
  return true;
}

}  // namespace

void tooFewNodes(const Workload& workload, const Context& context, Warnings& warnings) {
  if (!workload.kind || workload.kind == plan::WorkloadKind::daemonSet || workload.replicas == 0) return;
  const std::optional<std::int64_t> nodes = cluster::nodesFor(workload.pod(), context.view.sizes());
  if (workload.mustSurge() && checkSpareNode(workload, nodes, warnings)) return;
  if (!nodes) return;
  const cluster::Separation separation = cluster::separationOf(*workload.podTemplate, *workload.podTemplate);
  if (separation && *nodes < workload.replicas) {
    warnings.report(RuleId::tooFewNodes, separation.field,
                    fmt::format("{}, so on {} at most {} of {} pods ever run", separation.text(),
                                counted(*nodes, "node"), *nodes, workload.replicas),
                    fmt::format("run at most {}, or add nodes", counted(*nodes, "replica")));
  } else if (const plan::Stall* stall = workload.stallBy(plan::LimitKind::nodes)) {
    warnings.report(RuleId::tooFewNodes, separatingField(workload, separation),
                    stall->reason + ": this change never finishes", "let more old pods go first, or add nodes");
  }
}

}  // namespace preroll::rules
