#include "cluster/placement.h"

#include <algorithm>
#include <unordered_set>

#include "api/pod.h"
#include "api/selector.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cluster {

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
    if (api::isSidecar(container)) visitPorts(container);
  }
}

/// The required anti-affinity term of the first template that keeps its pods away from the second's.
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

/// The one node that the pod can run on; empty if it has a choice.
std::string_view pinnedNodeOf(const Field& pod) {
  if (const std::string_view name = pod["nodeName"].string(); !name.empty()) return name;
  if (const Field name = pod["nodeSelector"][hostnameLabel]) return name.string();
  const auto terms =
      pod["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"].items();
  if (terms.size() != 1) return {};
  for (const Field test : Field(terms[0])["matchExpressions"].items()) {
    const auto values = test["values"].items();
    if (test["key"].string() == hostnameLabel && test["operator"].string() == "In" && values.size() == 1)
      return values[0].text();
  }
  return {};
}

}  // namespace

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

std::string Separation::text() const {
  if (hostPort()) return fmt::format("host port {} allows one pod a node", *hostPort());
  if (byNode()) return "required anti-affinity allows one pod a node";
  return fmt::format("required anti-affinity allows one pod for each {}", quote(topologyKey));
}

std::string Separation::textOnOneNode() const {
  if (hostPort()) return fmt::format("the old pod on its node holds host port {}", *hostPort());
  return "required anti-affinity keeps it away from the old pod on its node";
}

Separation separationOf(const Field& podTemplate, const Field& otherTemplate) {
  if (const Field port = sharedHostPort(podTemplate["spec"], otherTemplate["spec"])) return {port, hostnameLabel};
  const Field own = repellingTerm(podTemplate, otherTemplate);
  const Field term =
      own ? own : repellingTerm(otherTemplate, podTemplate);  // NOLINT(readability-suspicious-call-argument)
  return {term, term["topologyKey"].string()};
}

std::optional<Count> nodesFor(const Field& pod, const Sizes& sizes) {
  return pinnedNodeOf(pod).empty() ? sizes.nodes : 1;
}

bool arePinnedApart(const Field& pod, const Field& other) {
  const std::string_view node = pinnedNodeOf(pod);
  return !node.empty() && pinnedNodeOf(other) != node;
}

std::string ExclusiveClaim::text() const {
  return fmt::format("{} claim {}", onePod ? "ReadWriteOncePod" : "ReadWriteOnce", quote(name.string()));
}

std::vector<ExclusiveClaim> exclusiveClaimsOf(const Field& pod, const Place& place, const View& view) {
  std::vector<ExclusiveClaim> claims;
  for (const Field volume : pod["volumes"].items()) {
    const Field name = volume["persistentVolumeClaim"]["claimName"];
    const Entry* claim = name ? view.find(place, "", "PersistentVolumeClaim", name.string()) : nullptr;
    if (claim == nullptr || claim->rejected) continue;
    const auto modes = (*claim->object)["spec"]["accessModes"].items();
    const auto count = [&](std::string_view mode) { return std::ranges::count(modes, mode, &Node::text); };
    const bool onePod = count("ReadWriteOncePod") > 0;
    if (onePod || (!modes.empty() && count("ReadWriteOnce") == std::ssize(modes)))
      claims.push_back({name, claim->object, onePod});
  }
  return claims;
}

bool mountsClaim(const Field& pod, std::string_view claim) {
  return std::ranges::any_of(pod["volumes"].items(), [&](const Field volume) {
    return volume["persistentVolumeClaim"]["claimName"].string() == claim;
  });
}

}  // namespace preroll::cluster
