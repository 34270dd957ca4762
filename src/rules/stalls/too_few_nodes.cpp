#include <algorithm>

#include "api/pod.h"
#include "plan/stalls.h"
#include "rules/index/pod_spec.h"
#include "rules/rule.h"
#include "support/text.h"

namespace preroll::rules {
namespace {

/// What keeps two of a workload's pods from sharing a node, or a wider domain such as a zone.
struct Separation {
  Field field;
  std::string_view topologyKey;

  bool byNode() const { return topologyKey == hostnameLabel; }
  std::string text() const {
    if (field.integer()) return fmt::format("host port {} allows one pod a node", *field.integer());
    if (byNode()) return "required anti-affinity allows one pod a node";
    return fmt::format("required anti-affinity allows one pod for each {}", quote(topologyKey));
  }
};

Separation separationOf(const Field& podTemplate, const Field& other) {
  if (const Field port = sharedHostPort(podTemplate["spec"], other["spec"])) return {port, hostnameLabel};
  const Field term = repellingTerm(podTemplate, other);
  return {term, term["topologyKey"].string()};
}

/// Placeholders that keep nodes warm idle in a stock image, and nobody rolls them.
bool onlyReservesNodes(const Field& pod) {
  return std::ranges::all_of(pod["containers"].items(), [](const Field container) {
    return isAmong(api::Image(container["image"].string()).baseName, {"pause", "busybox"}) && !container["ports"];
  });
}

}  // namespace

void tooFewNodes(const Workload& workload, const Context& context, Findings& findings) {
  if (!workload.kind || workload.kind == plan::WorkloadKind::daemonSet || workload.replicas == 0) return;
  if (!workload.mustSurge() && !context.options.nodes) return;
  const Separation separation =
      separationOf(*workload.podTemplate, workload.mustSurge() ? workload.oldTemplate() : *workload.podTemplate);
  if (!separation.field) return;

  // There are never more zones than nodes, so too few nodes settles any topology; enough nodes settles only their own.
  const std::optional<std::int64_t> nodes = isPinnedToNode(workload.pod()) ? 1 : context.options.nodes;
  const std::int64_t needed = workload.replicas + (workload.mustSurge() ? 1 : 0);
  const bool certain = nodes && *nodes < needed;
  if (!certain && (!workload.mustSurge() || (nodes && separation.byNode()))) return;
  // Whoever asks to spread pods has a second node.
  if (!certain && needed == 2 && !separation.field.integer()) return;
  if (!certain && onlyReservesNodes(workload.pod())) return;

  if (certain && workload.plan != nullptr && !(workload.mustSurge() && workload.rollsNow())) {
    plan::stallAtAvailable(*workload.plan, *nodes,
                           fmt::format("{}, on {}", separation.text(), counted(*nodes, "node")));
  }
  if (!workload.mustSurge()) {
    findings.report(RuleId::tooFewNodes, separation.field,
                    fmt::format("{}, so on {} at most {} of {} pods ever run", separation.text(),
                                counted(*nodes, "node"), *nodes, workload.replicas),
                    fmt::format("run at most {}, or add nodes", counted(*nodes, "replica")));
    return;
  }
  if (certain) stall(workload, fmt::format("{}, and old pods hold the {}", separation.text(), counted(*nodes, "node")));
  const std::string outcome = certain ? fmt::format("needs {} nodes and has {}, so it never finishes", needed, *nodes)
                                      : fmt::format("stalls unless the pods can use at least {} {}", needed,
                                                    separation.byNode() ? "nodes" : "of them");
  findings.report(RuleId::tooFewNodes, separation.field,
                  fmt::format("{}, and {}: a rollout {}", whyNoPodGoesFirst(workload), separation.text(), outcome),
                  "set strategy.rollingUpdate.maxUnavailable to 1, so that an old pod makes room first");
}

}  // namespace preroll::rules
