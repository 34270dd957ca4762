#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// The container behind one of the Service's ports, or else the first.
Field servingContainer(const Field& pod, const Object& service) {
  const auto containers = pod["containers"].items();
  for (const Field port : service["spec"]["ports"].items()) {
    for (const Field container : containers) {
      if (declaresPort(container, targetOf(port))) return container;
    }
  }
  return containers.front();
}

}  // namespace

void noReadinessProbe(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  if (workload.services.empty() || !workload.isRolling()) return;
  const Field pod = workload.pod();
  bool probed = !pod["readinessGates"].items().empty();
  forEachContainer(pod, [&](const Field& container) {
    // Istio fills such a container in, with a probe.
    probed =
        probed || container["image"].string() == "auto" || container["readinessProbe"] || container["startupProbe"];
  });
  if (probed) return;

  const Entry* service = workload.frontService();
  if (service == nullptr) return;

  const std::string replaced = workload.kind == plan::WorkloadKind::daemonSet ? "every working pod"
                               : workload.replicas == 1                       ? "the only working pod"
                                                        : fmt::format("all {} working pods", workload.replicas);
  warnings.report(RuleId::noReadinessProbe, servingContainer(pod, *service->object),
                  fmt::format("with no readiness probe, a new pod gets traffic from {} as soon as it starts, and a "
                              "rollout can replace {} before any new one answers",
                              nameOf(*service->object), replaced),
                  "add a readinessProbe that passes only once the container can serve");
}

}  // namespace preroll::rules
