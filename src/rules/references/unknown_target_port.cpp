#include <algorithm>

#include "manifest/variables.h"
#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {

void unknownTargetPort(const Selection& service, const Context& context, Warnings& warnings) {
  const cluster::PodGroup& pods = *service.pods;
  if (!service.isService || pods.members.empty() || !pods.portsKnown || !context.view.isWhole(service.place)) return;
  // The clients of a headless Service look the pods up, and choose the port themselves.
  if ((*service.object)["spec"]["clusterIP"].string() == "None") return;
  for (const Field port : (*service.object)["spec"]["ports"].items()) {
    const std::string_view name = port["targetPort"].string();
    if (name.empty() || hasPlaceholder(name) || std::ranges::binary_search(pods.portNames, name)) continue;
    warnings.report(
        RuleId::unknownTargetPort, port["targetPort"],
        fmt::format("no container of {} names a port {}, so port {} of this Service has no endpoints",
                    pods.members.size() == 1 ? nameOf(*pods.members.front()->object)
                                             : fmt::format("the {} selected workloads", pods.members.size()),
                    quote(name), port["port"].integer(0)),
        suggestFrom(name, pods.portNames, "name the port in the container, or give its number"));
  }
}

}  // namespace preroll::rules
