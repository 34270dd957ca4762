#pragma once

#include <map>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "manifest/target.h"

namespace preroll::plan {

/// The entry of `ownerReferences` that controls the object; absent if there is none.
Field controllerOf(const Object& object);

/// Whether it has a status that a controller wrote, rather than the empty one that generators leave.
bool hasStatus(const Object& object);

/// The objects of a target that bear on its workloads.
class Surroundings {
 public:
  explicit Surroundings(const Target& target);

  /// The objects of that kind that `owner` controls, oldest first.
  std::vector<const Object*> ownedBy(const Object& owner, std::string_view kind) const;
  /// Whether the workload was read from a cluster, going by its status or by what is beside it.
  bool isObserved(const Object& workload) const;
  /// Running pods without a controller that its selector selects.
  std::vector<const Object*> adoptableBy(const Object& workload) const;
  /// Its HorizontalPodAutoscaler, or null.
  const Object* autoscalerOf(const Object& workload) const;

 private:
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;  // Name, kind and namespace.
  static Key keyOf(const Object& object) { return {object.name, object.kind, object.effectiveNamespace()}; }

  std::multimap<Key, const Object*> owned_;
  std::multimap<Key, const Object*> autoscalers_;
  std::vector<const Object*> strayPods_;
};

}  // namespace preroll::plan
