#include "targets/owners.h"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "support/text.h"

namespace preroll::targets {
namespace {

/// Only names in reports depend on this: the validator knows each kind's true scope.
bool isClusterWide(std::string_view kind) {
  constexpr std::array<std::string_view, 8> kinds = {"APIService", "CSIDriver", "CSINode",          "FlowSchema",
                                                     "Namespace",  "Node",      "PersistentVolume", "IPAddress"};
  constexpr std::array<std::string_view, 6> endings = {"Class",           "ResourceDefinition", "WebhookConfiguration",
                                                       "AdmissionPolicy", "PolicyBinding",      "LevelConfiguration"};
  return kind.starts_with("Cluster") || isAmong(kind, kinds) ||
         std::ranges::any_of(endings, [&](std::string_view ending) { return kind.ends_with(ending); });
}

}  // namespace

void setDefaultNamespace(std::vector<Object>& objects, std::string_view ns) {
  for (Object& object : objects) {
    if (object.ns.empty() && !isClusterWide(object.kind)) object.ns = ns;
  }
}

std::vector<Object> dependentsOf(const std::vector<Object>& owners, const std::vector<Object>& candidates) {
  std::set<std::tuple<std::string_view, std::string_view, std::string_view>> known;
  for (const Object& owner : owners) known.emplace(owner.kind, owner.effectiveNamespace(), owner.name);

  std::vector<Object> dependents;
  // ReplicaSets go first, since pods depend on them in turn.
  for (const bool replicaSets : {true, false}) {
    for (const Object& object : candidates) {
      const auto isKnown = [&](const Field& reference) {
        return known.contains({reference["kind"].string(), object.effectiveNamespace(), reference["name"].string()});
      };
      if ((object.kind == "ReplicaSet") != replicaSets) continue;
      const bool depends = std::ranges::any_of(object["metadata"]["ownerReferences"].items(), isKnown) ||
                           isKnown(object["spec"]["scaleTargetRef"]);
      if (depends && known.emplace(object.kind, object.effectiveNamespace(), object.name).second) {
        dependents.push_back(object);
      }
    }
  }
  return dependents;
}

}  // namespace preroll::targets
