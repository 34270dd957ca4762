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
bool checkSpareNode(const Workload& workload, const Context& context, Warnings& warnings) {
  const cluster::Separation separation = cluster::separationOf(*workload.podTemplate, workload.oldTemplate());
  if (!separation || cluster::arePinnedApart(workload.pod(), workload.oldTemplate()["spec"])) return false;
  // There are never more zones than nodes, so a count that is too low settles any topology, and any other only its own.
  const std::optional<std::int64_t> nodes = domainsFor(workload, context, separation.topologyKey);
  const std::int64_t needed = workload.replicas + 1;
  const bool certain = nodes && *nodes < needed;
  if (!certain && nodes && (separation.byNode() || !context.view.sizes().nodes)) return false;
  // Whoever asks to spread pods has a second node.
  if (!certain && needed == 2 && !separation.hostPort()) return false;
  if (!certain && onlyReservesNodes(workload.pod())) return false;
  const std::string_view unit = separation.byNode() ? "nodes" : "of them";
  const std::string outcome = certain
                                  ? fmt::format("needs {} {} and has {}, so it never finishes", needed, unit, *nodes)
                                  : fmt::format("stalls unless the pods can use at least {} {}", needed, unit);
  warnings.report(
      RuleId::tooFewNodes, separatingField(workload, separation),
      fmt::format("{}, and {}: a rollout {}", whyNoPodGoesFirst(workload), separation.text(), outcome),
      helpForStall(workload, "set strategy.rollingUpdate.maxUnavailable to 1, so that an old pod makes room first"));
  return true;
}

}  // namespace

void tooFewNodes(const Workload& workload, const Context& context, Warnings& warnings) {
  if (!workload.kind || workload.kind == plan::WorkloadKind::daemonSet || workload.replicas == 0 || workload.isPlaced())
    return;
  if (workload.mustSurge() && checkSpareNode(workload, context, warnings)) return;
  const cluster::Separation separation = cluster::separationOf(*workload.podTemplate, *workload.podTemplate);
  const auto nodes = separation ? domainsFor(workload, context, cluster::hostnameLabel) : std::nullopt;
  if (nodes && *nodes < workload.replicas) {
    warnings.report(RuleId::tooFewNodes, separation.field,
                    fmt::format("{}, so on {} at most {} of {} pods ever run", separation.text(),
                                counted(*nodes, "node"), *nodes, workload.replicas),
                    fmt::format("run at most {}, or add nodes", counted(*nodes, "replica")));
  } else if (const plan::Stall* stall = workload.stallBy(plan::LimitKind::nodes)) {
    warnings.report(RuleId::tooFewNodes, separatingField(workload, separation),
                    stall->reason + ": this change never finishes", helpForStall(workload, ""));
  }
}

}  // namespace preroll::rules
