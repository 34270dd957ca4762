#include "validate/update/update.h"

namespace preroll::validate {
namespace {

constexpr std::string_view replaceService =
    "put it back, or delete the Service and apply it again, which interrupts its traffic";

// A Service keeps its address when a manifest stops naming one.
void checkAddress(const Update& update) {
  const std::string_view was = update.before["spec"]["clusterIP"].string();
  const std::string_view is = update.after["spec"]["clusterIP"].string();
  const Field written = update.written("spec.clusterIP"_path);
  if (was.empty() && is == "None") {
    update.refuse("spec.clusterIP"_path, "a Service that has a cluster IP cannot become headless", replaceService);
  } else if (!was.empty() && !is.empty()) {
    update.freeze("spec.clusterIP"_path, replaceService);
  }
  if (was != "None" || !written.string().empty() || update.written("spec.clusterIPs"_path)) return;
  if (update.after["spec"]["type"].string() != "ClusterIP") {
    update.refuse("spec.type"_path, "the Service stays headless, and so cannot have a node port or a load balancer",
                  replaceService);
  } else {
    update.findings.report(RuleId::keptByApply, written, "the Service stays headless, though clusterIP: None is gone",
                           "delete the Service and apply it again to give it an address");
  }
}

}  // namespace

void checkServiceUpdate(const Update& update) {
  const Field was = update.before["spec"];
  const Field is = update.after["spec"];
  if (was["type"].string() == "ExternalName" || is["type"].string() == "ExternalName") return;
  checkAddress(update);

  const bool headless = was["clusterIP"].string() == "None";
  for (const PathLiteral path : {"spec.clusterIPs[0]"_path, "spec.ipFamilies[0]"_path}) {
    const bool bothSay =
        fieldAt(*update.before.root, path).type() == Type::string && update.written(path).type() == Type::string;
    if (bothSay && !headless) update.freeze(path, replaceService);
  }
  if (was["type"].string() != "LoadBalancer" || is["type"].string() != "LoadBalancer") return;
  update.freeze("spec.loadBalancerClass"_path, replaceService);
  if (was["healthCheckNodePort"] && is["healthCheckNodePort"] && is["externalTrafficPolicy"].string() == "Local") {
    update.freeze("spec.healthCheckNodePort"_path, replaceService);
  }
}

}  // namespace preroll::validate
