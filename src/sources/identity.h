#pragma once

#include <string_view>
#include <vector>

#include "manifest/object.h"

namespace preroll::sources {

/// What makes two manifests the same object to a cluster.
struct Identity {
  std::string_view group;
  std::string_view kind;
  std::string_view ns;
  std::string_view name;

  explicit Identity(const Object& object)
      : group(object.group), kind(object.kind), ns(object.effectiveNamespace()), name(object.name) {}

  bool operator==(const Identity&) const = default;

  struct Hash {
    std::size_t operator()(const Identity& identity) const {
      const std::hash<std::string_view> hash;
      return (hash(identity.name) * 31 + hash(identity.ns)) * 31 + identity.kind.size();
    }
  };
};

/// Whether it is of a kind that the planner follows.
bool isWorkload(const Object& object);

/// Whether a group is served by Kubernetes itself, going by its name.
bool isBuiltInGroup(std::string_view group);

/// Gives `ns` to the objects that have none, as `kubectl apply --namespace` does.
void setDefaultNamespace(std::vector<Object>& objects, std::string_view ns);

/// Those of `candidates` that tell the state of one of `owners`: its ReplicaSets, revisions, pods and autoscalers.
std::vector<Object> dependentsOf(const std::vector<Object>& owners, const std::vector<Object>& candidates);

}  // namespace preroll::sources
