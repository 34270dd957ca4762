#include "cluster/nodes/pod_terms.h"

#include <algorithm>

#include "api/kinds.h"
#include "api/pod.h"
#include "api/selector.h"
#include "manifest/edit.h"

namespace preroll::cluster {
namespace {

bool selectsNamespace(const Field& term, std::string_view own, std::string_view other,
                      const Surroundings& surroundings) {
  const auto names = term["namespaces"].items();
  const Field selector = term["namespaceSelector"];
  if (names.empty() && !selector) return own == other;
  if (std::ranges::count(names, other, &Node::text) > 0) return true;
  if (!selector) return false;
  const Object* space = surroundings.find(api::kinds::namespaces, "", other);
  Arena arena;
  Draft labels(space != nullptr ? (*space)["metadata"]["labels"] : Field(), arena);
  labels.fill("kubernetes.io/metadata.name", other);
  return api::selects(selector, labels.finish());
}

}  // namespace

bool selectsLabels(const Field& term, const Field& own, const Field& other) {
  const auto allAre = [&](std::string_view keys, bool same) {
    return std::ranges::all_of(term[keys].items(), [&](const Node& key) {
      const Field value = own[key.text()];
      return !value || (other[key.text()] && other[key.text()].string() == value.string()) == same;
    });
  };
  return api::selects(term["labelSelector"], other) && allAre("matchLabelKeys", true) &&
         allAre("mismatchLabelKeys", false);
}

bool countsForSpread(const Field& constraint, const Field& own, const Field& other) {
  const Field selector = constraint["labelSelector"];
  const bool selectsBySomething =
      !selector["matchLabels"].members().empty() || !selector["matchExpressions"].items().empty() ||
      std::ranges::any_of(constraint["matchLabelKeys"].items(), [&](const Node& key) { return bool(own[key.text()]); });
  return selectsBySomething && selectsLabels(constraint, own, other);
}

bool selectsPod(const Field& term, const LabelledPod& own, const LabelledPod& other, const Surroundings& surroundings) {
  return selectsLabels(term, own.labels, other.labels) && selectsNamespace(term, own.ns, other.ns, surroundings);
}

Node labelsOfRevision(const Field& podTemplate, std::string_view workloadKind, std::size_t revision, Arena& arena) {
  Draft labels(podTemplate["metadata"]["labels"], arena);
  if (workloadKind != "ReplicaSet") labels.setText(api::revisionLabelOf(workloadKind), std::to_string(revision));
  return labels.finish();
}

}  // namespace preroll::cluster
