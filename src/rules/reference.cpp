#include "rules/reference.h"

#include "api/config_data.h"
#include "api/pod.h"

namespace preroll::rules {
namespace {

void addOfIngress(const Object& ingress, std::vector<Reference>& found) {
  const auto add = [&](const Field& backend) {
    const Field service = backend["service"];
    const Field port = service["port"]["name"].string().empty() ? service["port"]["number"] : service["port"]["name"];
    // The AWS controller takes such a backend from an annotation.
    if (service && port.string() != "use-annotation")
      found.push_back({"Service", ingress.effectiveNamespace(), service["name"], port});
  };
  add(ingress["spec"]["defaultBackend"]);
  for (const Field rule : ingress["spec"]["rules"].items()) {
    for (const Field path : rule["http"]["paths"].items()) add(path["backend"]);
  }
}

void addOfRules(const Object& route, const Field& rules, std::string_view key, std::vector<Reference>& found) {
  for (const Field rule : rules.items()) {
    for (const Field backend : rule[key].items()) {
      if (backend["kind"].string("Service") == "Service" && backend["group"].string().empty())
        found.push_back(
            {"Service", backend["namespace"].string(route.effectiveNamespace()), backend["name"], backend["port"]});
    }
  }
}

}  // namespace

std::vector<Reference> backendsOf(const Object& object) {
  std::vector<Reference> found;
  if (object.is("networking.k8s.io", "Ingress")) {
    addOfIngress(object, found);
  } else if (object.group == "gateway.networking.k8s.io") {
    addOfRules(object, object["spec"]["rules"], "backendRefs", found);
  } else if (object.group == "traefik.io") {
    addOfRules(object, object["spec"]["routes"], "services", found);
  } else if (object.is("route.openshift.io", "Route")) {
    const Field spec = object["spec"];
    found.push_back({"Service", object.effectiveNamespace(), spec["to"]["name"], spec["port"]["targetPort"]});
  }
  return found;
}

std::vector<Reference> referencesOf(const Object& object) {
  std::vector<Reference> found = backendsOf(object);
  const std::string_view ns = object.effectiveNamespace();
  if (const Node* podTemplate = api::podTemplateOf(object)) {
    const Field pod = Field(*podTemplate)["spec"];
    for (const api::ConfigReference& config : api::configReferences(pod))
      found.push_back({config.kind, ns, config.name, {}, config.optional});
    if (accountOf(pod).string("default") != "default") found.push_back({"ServiceAccount", ns, accountOf(pod)});
  } else if (object.is("helm.toolkit.fluxcd.io", "HelmRelease")) {
    for (const Field source : object["spec"]["valuesFrom"].items())
      found.push_back({source["kind"].string(), ns, source["name"], {}, source["optional"].isTrue()});
  }
  return found;
}

}  // namespace preroll::rules
