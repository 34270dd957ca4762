#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {

void rootUserRefused(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  const Field pod = workload.pod();
  forEachContainer(pod, [&](const Field& container) {
    const auto setting = [&](std::string_view key) {
      const Field own = container["securityContext"][key];
      return own ? own : pod["securityContext"][key];
    };
    const Field user = setting("runAsUser");
    if (user.integer() != 0 || !setting("runAsNonRoot").isTrue() || pod["os"]["name"].string() == "windows") return;
    warnings.report(RuleId::rootUserRefused, user,
                    fmt::format("container {} is to run as user 0 under runAsNonRoot, so the kubelet never starts it: "
                                "each pod waits in CreateContainerConfigError",
                                quote(container["name"].string())),
                    "give it another user, or set runAsNonRoot: false in this container's securityContext");
  });
}

}  // namespace preroll::rules
