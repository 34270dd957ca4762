#pragma once

#include <span>

#include "model/scheduling/nodes.h"

namespace preroll::model {

/// The scheduler's filters for one pod, among the workload's other pods. There is no scoring: any node that passes may
/// be chosen.
class Filters {
 public:
  /// The nodes must outlive this.
  Filters(const Nodes& nodes, std::span<const PodRecord> placed, const PodRecord& pod);

  /// The first filter that the node fails, or `none`.
  Filter reject(NodeId node) const;
  bool lacks(NodeId node, std::size_t resource) const;

 private:
  struct Skew {
    std::vector<Count> counts;  ///< By domain.
    Count allowed = 0;          ///< The most that a domain may have before the pod joins it.
  };

  void count(const PodRecord& other);
  bool fitsAffinity(NodeId node) const;
  Domain domainOf(TopologyId topology, NodeId node) const { return nodes_.topologies[topology].domainOf[node]; }

  const Nodes& nodes_;
  const PodNeeds& needs_;
  const std::vector<Filter>* volumes_ = nullptr;
  std::vector<Count> used_;                   ///< By node and resource.
  std::vector<std::vector<bool>> repelled_;   ///< By repulsion and domain.
  std::vector<std::vector<bool>> attracted_;  ///< By affinity term and domain.
  std::vector<Skew> skews_;
  bool isFirstOfItsKind_ = false;
};

/// How many pods of a template a node has room for beside some of another, up to `most`. It goes by that node alone.
Count roomBeside(const Nodes& nodes, NodeId node, TemplateId own, TemplateId other, Count others, Count most);

/// Whether a pod that has a node can mount its ReadWriteOnce disks there.
bool canAttach(const Nodes& nodes, std::span<const PodRecord> placed, const PodRecord& pod);

}  // namespace preroll::model
