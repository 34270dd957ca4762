#include <algorithm>

#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// A metric that is a share of what is requested.
struct Utilisation {
  std::string_view resource;
  std::string_view container = {};  ///< Empty for all of them.
};

std::vector<Utilisation> utilisationsOf(const Object& autoscaler) {
  const Field spec = autoscaler["spec"];
  std::vector<Utilisation> found;
  for (const Field trigger : spec["triggers"].items()) {
    const std::string_view type = trigger["type"].string();
    if (isAmong(type, {"cpu", "memory"}) &&
        trigger["metricType"].string(trigger["metadata"]["type"].string()) == "Utilization")
      found.push_back({type, trigger["metadata"]["containerName"].string()});
  }
  for (const Field metric : spec["metrics"].items()) {
    const Field source = metric["resource"] ? metric["resource"] : metric["containerResource"];
    if (source["target"]["averageUtilization"] && !source["target"]["averageValue"])
      found.push_back({source["name"].string(), source["container"].string()});
  }
  // Without metrics it goes by CPU. Version 1 keeps any others in an annotation.
  if (autoscaler.kind != "ScaledObject" && spec["metrics"].items().empty() &&
      (spec["targetCPUUtilizationPercentage"] || !autoscaler.annotation("autoscaling.alpha.kubernetes.io/metrics")))
    found.push_back({"cpu"});
  return found;
}

bool requests(const Field& holder, std::string_view resource) {
  return holder["resources"]["requests"][resource] || holder["resources"]["limits"][resource];
}

bool hasVerticalAutoscaler(const Workload& workload, const Context& context) {
  const auto vertical =
      context.pods.surroundings().holdingFor(*workload.object, {"autoscaling.k8s.io", "VerticalPodAutoscaler"});
  return std::ranges::any_of(vertical, [&](const Object* one) {
    return (*one)["spec"]["targetRef"]["name"].string() == workload.object->name;
  });
}

}  // namespace

void autoscalerWithoutRequest(const Workload& workload, const Context& context, Warnings& warnings) {
  const api::Autoscaler* autoscaler = workload.entry->autoscaler;
  if (autoscaler == nullptr || autoscaler->minReplicas == autoscaler->maxReplicas) return;
  const Object& scaler = *autoscaler->object;
  const Entry* scaling =
      definitionFor(*workload.entry, context.view.find(workload.place, scaler.group, scaler.kind, scaler.name));
  if (scaling != nullptr && !areAppliedTogether(*workload.entry, *scaling, context.view)) return;
  // A LimitRange or a webhook may fill requests in.
  const admission::Answer* answer = context.pods.answerFor(workload);
  if (answer != nullptr && !answer->mutator.empty()) return;
  const Field pod = answer != nullptr ? answer->admitted["spec"] : workload.pod();

  for (const Utilisation& metric : utilisationsOf(scaler)) {
    if (metric.container.empty() && requests(pod, metric.resource)) continue;
    for (const std::string_view list : {"containers", "initContainers"}) {
      const std::span<const Node> written = workload.pod()[list].items();
      for (std::size_t at = 0; at < written.size(); ++at) {
        const Field container = pod[list].items()[at];
        const std::string_view name = container["name"].string();
        if ((list != "containers" && !api::isSidecar(container)) || requests(container, metric.resource) ||
            (!metric.container.empty() && metric.container != name))
          continue;
        if (hasVerticalAutoscaler(workload, context)) return;
        return warnings.report(
            RuleId::autoscalerWithoutRequest, Field(written[at])["resources"]["requests"][metric.resource],
            fmt::format("{0} goes by the share of the {1} request that is used, and container {2} requests no {1}: the "
                        "metric fails with \"missing request\", and the autoscaler never acts on it",
                        nameOf(scaler), metric.resource, quote(name)),
            fmt::format("request {} in every container, or scale on an averageValue", metric.resource));
      }
    }
  }
}

}  // namespace preroll::rules
