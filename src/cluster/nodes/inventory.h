#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "api/known_cluster.h"
#include "api/owners.h"
#include "model/scheduling/nodes.h"

namespace preroll::cluster {

/// An amount of a resource as the scheduler counts it: thousandths of a CPU, and whole units of any other.
struct ResourceAmount {
  std::string_view resource;
  model::Count amount = 0;
};

/// What the scheduler sets aside for a pod, without the resources of which that is nothing.
std::vector<ResourceAmount> requestsOf(const Field& podSpec);

/// What a node has of a resource, for all its pods.
model::Count allocatableOf(const Object& node, std::string_view resource);

/// A pod of the cluster that has a node, and has neither ended nor been deleted.
struct RunningPod {
  const Object* object = nullptr;
  model::NodeId node = model::otherNode;
  std::vector<ResourceAmount> requests;
  std::string_view ownerKind;  ///< Of its controller, which is a ReplicaSet for a Deployment's pod.
  std::string_view ownerName;
  bool hasHostPorts = false;
  bool hasAntiAffinity = false;

  Field spec() const { return (*object)["spec"]; }
  Field labels() const { return (*object)["metadata"]["labels"]; }
  api::OwnerName workload() const { return api::workloadBehind({ownerKind, ownerName}); }
  /// Whatever the namespace.
  bool belongsTo(const Object& workload) const;
};

/// The nodes of a cluster, and the pods on them. Safe to share between threads.
class NodeInventory {
 public:
  /// `known` may be null, and must outlive this. Of nodes with one name, the last counts.
  NodeInventory(const api::KnownCluster* known, std::span<const Object* const> nodes);

  /// By model::NodeId.
  std::span<const Object* const> nodes() const { return nodes_; }
  /// `otherNode` for a name that is not known.
  model::NodeId find(std::string_view name) const;
  /// They are read when first asked for, since there may be tens of thousands.
  std::span<const RunningPod> pods() const;
  /// Whether there is a sign of Karpenter, the Cluster Autoscaler, or a service that adds nodes by itself.
  bool hasAutoscaler() const;

 private:
  void readPods() const;

  const api::KnownCluster* known_;
  std::vector<const Object*> nodes_;
  std::unordered_map<std::string_view, model::NodeId> ids_;
  mutable std::once_flag podsAreRead_;
  mutable std::vector<RunningPod> pods_;
};

/// Lets the targets of one cluster share its inventory. Safe to share between threads.
class NodeInventories {
 public:
  /// Of `known`, which may be null, with the Nodes among `manifests` that say what they have room for. Null if that
  /// comes to no node.
  const NodeInventory* of(const api::KnownCluster* known, const api::ObjectIndex& manifests);

 private:
  std::mutex lock_;
  std::map<std::pair<const api::KnownCluster*, const api::ObjectIndex*>, std::unique_ptr<NodeInventory>> made_;
};

}  // namespace preroll::cluster
