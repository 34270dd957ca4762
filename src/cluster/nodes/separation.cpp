#include "cluster/nodes/separation.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "api/pod.h"
#include "api/selector.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cluster {

namespace {

/// The required anti-affinity term of the first template that keeps its pods away from the second's.
Field repellingTerm(const Field& podTemplate, const Field& otherTemplate) {
  const Field affinity = podTemplate["spec"]["affinity"]["podAntiAffinity"];
  for (const Field term : affinity[api::requiredTerms].items()) {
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
  const auto terms = pod["affinity"]["nodeAffinity"][api::requiredTerms]["nodeSelectorTerms"].items();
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
  std::set<std::tuple<Count, std::string_view, std::string_view>> taken;
  api::forEachHostPort(
      other, [&](const api::HostPort& port) { taken.emplace(port.number.integer(0), port.protocol, port.address); });
  Field shared;
  if (taken.empty()) return shared;
  api::forEachHostPort(pod, [&](const api::HostPort& port) {
    const Count number = port.number.integer(0);
    const auto first = taken.lower_bound({number, port.protocol, ""});
    if (shared || first == taken.end() || std::get<0>(*first) != number || std::get<1>(*first) != port.protocol) return;
    if (port.address.empty() || std::get<2>(*first).empty() || taken.contains({number, port.protocol, port.address}))
      shared = port.number;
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

}  // namespace preroll::cluster
