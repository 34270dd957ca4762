#include "manifest/variables.h"
#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {

void unknownProbePort(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  forEachContainer(workload.pod(), [&](const Field& container) {
    for (const Field probe : container.members()) {
      if (!probe.key().ends_with("Probe")) continue;
      const Field port = (probe["httpGet"] ? probe["httpGet"] : probe["tcpSocket"])["port"];
      if (port.string().empty() || hasPlaceholder(port.string()) || declaresPort(container, port)) continue;

      std::vector<std::string_view> names;
      for (const Field declared : container["ports"].items()) {
        if (!declared["name"].string().empty()) names.push_back(declared["name"].string());
      }
      warnings.report(RuleId::unknownProbePort, port,
                      fmt::format("container {} has no port named {}, so the probe never runs and {}",
                                  quote(container["name"].string()), quote(port.string()),
                                  probe.key() == "livenessProbe" ? "a hung container is never restarted"
                                                                 : "no pod ever becomes ready"),
                      suggestFrom(port.string(), names, "name the port in this container's ports, or give its number"));
    }
  });
}

}  // namespace preroll::rules
