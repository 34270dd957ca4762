#pragma once

#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "manifest/identity.h"
#include "manifest/object.h"

namespace preroll::targets {

/// Gives `ns` to the objects that have none, as `kubectl apply --namespace` does.
void setDefaultNamespace(std::vector<Object>& objects, std::string_view ns);

/// Objects of a cluster, indexed so that each of many targets finds its own without reading them all.
class ClusterDump {
 public:
  /// The objects must outlive this.
  explicit ClusterDump(const std::vector<Object>& objects);

  /// What the cluster has of `wanted`, with what tells their state: ReplicaSets, revisions, pods and autoscalers.
  /// `withOrphans` adds the pods that have no owner.
  std::vector<Object> pastOf(const std::vector<Object>& wanted, bool withOrphans = false) const;

 private:
  /// Kind, namespace and name.
  using Reference = std::tuple<std::string_view, std::string_view, std::string_view>;

  const std::vector<Object>& objects_;
  std::unordered_map<Identity, std::size_t, Identity::Hash> byIdentity_;
  std::map<Reference, std::vector<std::size_t>> dependents_;
  std::vector<std::size_t> orphans_;
};

}  // namespace preroll::targets
