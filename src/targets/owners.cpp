#include "targets/owners.h"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "api/schema.h"

namespace preroll::targets {
namespace {

/// A custom kind's scope is guessed from its name. A `Cluster` is one that an operator runs, as are Cluster API's
/// kinds.
bool isClusterWide(const Object& object) {
  if (const api::Kind* known = api::findKind(object)) return !known->namespaced;
  if (object.kind == "Cluster" || object.group.ends_with("cluster.x-k8s.io")) return false;
  return object.kind.starts_with("Cluster") || object.kind.ends_with("Class");
}

}  // namespace

void setDefaultNamespace(std::vector<Object>& objects, std::string_view ns) {
  for (Object& object : objects) {
    if (object.ns.empty() && !isClusterWide(object)) object.ns = ns;
  }
}

ClusterDump::ClusterDump(const std::vector<Object>& objects) : objects_(objects), byIdentity_(objects.size()) {
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const Object& object = objects[index];
    // Two calls of kubectl may have printed the same object.
    if (!byIdentity_.emplace(Identity::of(object), index).second) continue;
    const auto dependOn = [&](const Field& owner) {
      dependents_[{owner["kind"].string(), object.effectiveNamespace(), owner["name"].string()}].push_back(index);
    };
    const Field owners = object["metadata"]["ownerReferences"];
    std::ranges::for_each(owners.items(), dependOn);
    if (const Field scaled = object["spec"]["scaleTargetRef"]) dependOn(scaled);
    if (object.is("", "Pod") && !owners) orphans_.push_back(index);
  }
}

std::vector<Object> ClusterDump::pastOf(const std::vector<Object>& wanted, bool withOrphans) const {
  std::vector<std::size_t> pending = withOrphans ? orphans_ : std::vector<std::size_t>();
  for (const Object& object : wanted) {
    const auto found = byIdentity_.find(Identity::of(object));
    if (found != byIdentity_.end()) pending.push_back(found->second);
  }
  std::set<std::size_t> taken;
  while (!pending.empty()) {
    const std::size_t index = pending.back();
    pending.pop_back();
    if (!taken.insert(index).second) continue;
    const Object& owner = objects_[index];
    const auto found = dependents_.find({owner.kind, owner.effectiveNamespace(), owner.name});
    if (found != dependents_.end()) pending.insert(pending.end(), found->second.begin(), found->second.end());
  }
  std::vector<Object> past;
  past.reserve(taken.size());
  for (const std::size_t index : taken) past.push_back(objects_[index]);
  return past;
}

}  // namespace preroll::targets
