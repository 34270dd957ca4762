#pragma once

#include <string>
#include <vector>

#include "cluster/nodes/pod_terms.h"
#include "model/scheduling/filters.h"
#include "plan/room/neighbours.h"
#include "plan/workload_state.h"

namespace preroll::plan {

/// A cluster's nodes as the model takes them for one workload, with the names that a report needs.
class WorkloadNodes {
 public:
  /// For the templates that `current` wants or has pods of. The site must have nodes.
  WorkloadNodes(const WorkloadState& current, const Site& site, const Supposition& supposition);

  const model::Nodes& model() const { return model_; }
  const Neighbours& neighbours() const { return neighbours_; }
  /// Of a pod of that template, as admission completes it.
  Field podSpecOf(model::TemplateId id) const { return pods_[id].spec; }
  /// How the pods that were supposed to go would do so.
  const std::vector<std::string>& waysToFreeRoom() const { return waysToFreeRoom_; }
  /// Whether some affinity was taken to be met, since the pods that it asks for are not known.
  bool assumesAffinity() const { return assumesAffinity_; }

  /// The scheduler's words for why one node fails, for a pod among those others.
  std::vector<std::string> whyNot(model::NodeId node, const model::Filters& filters) const;
  /// And for all nodes: "0/3 nodes are available: 3 Insufficient cpu".
  std::string whyNone(const model::Filters& filters) const;

 private:
  struct OwnPod {
    Field spec;
    cluster::LabelledPod labelled;
  };

  void addResources();
  model::TopologyId topologyFor(std::string_view key);
  void addPorts(model::TemplateId id);
  void addClaims(model::TemplateId id, const WorkloadState& current);
  void addClaimTemplates(const WorkloadState& current);
  void addVolume(std::string_view claim, std::vector<model::Filter>& byNode) const;
  void addSpreads(model::TemplateId id);
  void confineSpreadsToEachNode(model::TemplateId id);
  void addAffinity(model::TemplateId id);
  void addAntiAffinity(model::TemplateId id);
  bool mayMeetUnseenPods(const Field& terms, const cluster::LabelledPod& own) const;
  void closeDomains(model::TemplateId id, std::string_view key, std::span<const model::NodeId> of,
                    model::Filter filter);

  const Site site_;
  Arena arena_;
  Neighbours neighbours_;
  std::vector<model::TemplateId> inUse_;
  std::vector<OwnPod> pods_;                    ///< By template.
  std::vector<std::string_view> resources_;     ///< In the order of the model's requests.
  std::vector<std::string_view> topologyKeys_;  ///< By model::TopologyId.
  model::Nodes model_;
  std::vector<std::string> waysToFreeRoom_;
  std::string missingClaim_;
  bool assumesAffinity_ = false;
};

}  // namespace preroll::plan
