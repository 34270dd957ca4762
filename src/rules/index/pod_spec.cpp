#include "rules/index/pod_spec.h"

#include <algorithm>
#include <unordered_set>

#include "api/selector.h"
#include "rules/index/hash.h"

namespace preroll::rules {
namespace {

/// Calls `visit` with each port that the running pod takes on its node, and a digest of what two pods cannot share.
template <typename Visit>
void forEachHostPort(const Field& pod, const Visit& visit) {
  const bool hostNetwork = pod["hostNetwork"].isTrue();
  const auto visitPorts = [&](const Field& container) {
    for (const Field port : container["ports"].items()) {
      const Field number = port[hostNetwork ? "containerPort" : "hostPort"];
      if (number.integer(0) <= 0) continue;
      visit(number, combine(static_cast<Hash>(number.integer(0)), hashOf(port["protocol"].string("TCP"))));
    }
  };
  for (const Field container : pod["containers"].items()) visitPorts(container);
  for (const Field container : pod["initContainers"].items()) {
    if (isSidecar(container)) visitPorts(container);
  }
}

void addVolumeSource(std::vector<ConfigReference>& found, std::string_view kind, const Field& source,
                     std::string_view volume) {
  if (!source) return;
  const Field name = source["secretName"] ? source["secretName"] : source["name"];
  const bool optional = source["optional"].isTrue();
  if (source["items"].items().empty()) found.push_back({kind, name, {}, optional, volume});
  for (const Field item : source["items"].items()) found.push_back({kind, name, item["key"], optional, volume});
}

void addVariableSource(std::vector<ConfigReference>& found, std::string_view kind, const Field& source) {
  if (source) found.push_back({kind, source["name"], source["key"], source["optional"].isTrue(), {}});
}

}  // namespace

bool declaresPort(const Field& container, const Field& port) {
  return std::ranges::any_of(container["ports"].items(), [&](const Field declared) {
    return port.type() == Type::string ? declared["name"].string() == port.string()
                                       : declared["containerPort"].integer() == port.integer();
  });
}

bool podDeclaresPort(const Field& pod, const Field& port) {
  bool declared = false;
  forEachContainer(pod, [&](const Field& container) { declared = declared || declaresPort(container, port); });
  return declared;
}

Field sharedHostPort(const Field& pod, const Field& other) {
  std::unordered_set<Hash> taken;
  forEachHostPort(other, [&](const Field&, Hash port) { taken.insert(port); });
  Field shared;
  if (taken.empty()) return shared;
  forEachHostPort(pod, [&](const Field& number, Hash port) {
    if (!shared && taken.contains(port)) shared = number;
  });
  return shared;
}

Field repellingTerm(const Field& podTemplate, const Field& otherTemplate) {
  const Field affinity = podTemplate["spec"]["affinity"]["podAntiAffinity"];
  for (const Field term : affinity["requiredDuringSchedulingIgnoredDuringExecution"].items()) {
    // matchLabelKeys is how a term is confined to one revision, and a list of namespaces may leave this one out.
    if (!term["matchLabelKeys"].items().empty() || !term["mismatchLabelKeys"].items().empty() ||
        !term["namespaces"].items().empty() || !term["namespaceSelector"].members().empty()) {
      continue;
    }
    if (api::selects(term["labelSelector"], otherTemplate["metadata"]["labels"])) return term;
  }
  return {};
}

bool isPinnedToNode(const Field& pod) {
  if (!pod["nodeName"].string().empty() || pod["nodeSelector"][hostnameLabel]) return true;
  const auto terms =
      pod["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"].items();
  return terms.size() == 1 && std::ranges::any_of(Field(terms[0])["matchExpressions"].items(), [](const Field test) {
           return test["key"].string() == hostnameLabel && test["operator"].string() == "In" &&
                  test["values"].items().size() == 1;
         });
}

std::vector<ConfigReference> configReferences(const Field& pod) {
  std::vector<ConfigReference> found;
  forEachContainer(pod, [&](const Field& container) {
    for (const Field variable : container["env"].items()) {
      const Field from = variable["valueFrom"];
      if (!from) continue;
      addVariableSource(found, "ConfigMap", from["configMapKeyRef"]);
      addVariableSource(found, "Secret", from["secretKeyRef"]);
    }
    for (const Field from : container["envFrom"].items()) {
      addVariableSource(found, "ConfigMap", from["configMapRef"]);
      addVariableSource(found, "Secret", from["secretRef"]);
    }
  });
  for (const Field volume : pod["volumes"].items()) {
    const auto addSources = [&](const Field& holder) {
      addVolumeSource(found, "ConfigMap", holder["configMap"], volume["name"].string());
      addVolumeSource(found, "Secret", holder["secret"], volume["name"].string());
    };
    addSources(volume);
    for (const Field source : volume["projected"]["sources"].items()) addSources(source);
  }
  return found;
}

}  // namespace preroll::rules
