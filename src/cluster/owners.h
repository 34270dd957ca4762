#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "manifest/target.h"

namespace preroll::cluster {

/// The ReplicaSets, ControllerRevisions and pods that were read from a cluster, by their owners.
class Owners {
 public:
  explicit Owners(const Target& target);

  /// The objects of that kind that `owner` controls, oldest first.
  std::vector<const Object*> ownedBy(const Object& owner, std::string_view kind) const;

  /// Whether the workload was read from a cluster, going by its status or by what is beside it.
  bool hasLiveState(const Object& workload) const;

  /// Running pods without a controller that its selector selects.
  std::vector<const Object*> adoptableBy(const Object& workload) const;

 private:
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;  // Name, kind and namespace.
  static Key keyOf(const Object& object) { return {object.name, object.kind, object.effectiveNamespace()}; }

  std::multimap<Key, const Object*> owned_;
  std::vector<const Object*> strayPods_;
  std::map<std::pair<std::string_view, std::string_view>, std::vector<const Object*>> strayPodsByLabel_;
};

}  // namespace preroll::cluster
