#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <vector>

#include "model/state.h"

// A cluster's nodes, as one workload meets them. The pods of other workloads stay where they are, so they appear only
// in what they leave over.
namespace preroll::model {

using NodeId = std::uint32_t;
inline constexpr NodeId noNode = std::numeric_limits<NodeId>::max();
/// A node that is not among the known ones. A pod there is in nobody's way.
inline constexpr NodeId otherNode = noNode - 1;

/// Why a node is no place for a pod, in the order in which the scheduler looks.
enum class Filter : std::uint8_t {
  missingClaim,
  unschedulable,
  nodeName,
  taint,
  nodeAffinity,
  ports,
  resources,
  claimInUse,
  volumeAffinity,
  volumeZone,
  spreadLabel,
  spread,
  affinity,
  antiAffinity,
  existingAntiAffinity,
  none
};

/// Whether it keeps two pods apart whatever their size.
inline bool isSeparation(Filter filter) {
  return filter == Filter::ports || filter == Filter::antiAffinity || filter == Filter::existingAntiAffinity;
}

/// The nodes that share a value of one label, such as a zone. Numbered from 0.
using Domain = std::uint32_t;
inline constexpr Domain noDomain = std::numeric_limits<Domain>::max();

/// What one topology key makes of the nodes.
struct Topology {
  std::vector<Domain> domainOf;  ///< By node; `noDomain` if it lacks the label.
  std::vector<Count> sizes;      ///< By domain, its nodes.

  bool isPerNode() const;
};
using TopologyId = std::size_t;

/// A pod cannot join a domain that has a pod of that template: for a host port, a claim or anti-affinity.
struct Repulsion {
  Filter filter = Filter::antiAffinity;
  TopologyId topology = 0;
  TemplateId from = 0;
};

/// Required pod affinity. Only a pod that matches all the terms counts for any of them.
struct Affinity {
  struct Term {
    TopologyId topology = 0;
    std::vector<bool> hasOther;  ///< By domain: whether such a pod of another workload is there.
  };

  std::vector<Term> terms;
  std::vector<bool> matches;  ///< By template.
};

/// A topology spread constraint with DoNotSchedule.
struct Spread {
  static constexpr Count leftOut = -1;

  TopologyId topology = 0;
  Count maxSkew = 1;
  Count minDomains = 1;
  std::vector<bool> matches;   ///< By template.
  std::vector<bool> includes;  ///< By node: whether its pods count, going by the node policies.
  std::vector<Count> others;   ///< By domain, the matching pods of other workloads; `leftOut` without such a node.

  bool hasEnoughDomains() const;
};

/// What the pods of one template ask of a node.
struct PodNeeds {
  std::vector<Count> requests;  ///< By resource. The first is the pod itself, of which a node takes only so many.
  std::vector<Filter> byNode;   ///< The first filter that fails wherever the workload's own pods are.
  std::vector<Repulsion> repulsions = {};
  Affinity affinity = {};
  std::vector<Spread> spreads = {};
  /// Templates that mount a ReadWriteOnce disk of this one. The scheduler does not mind, but the pod cannot start while
  /// the disk is attached to another node.
  std::vector<TemplateId> sharesDiskWith = {};
};

struct Nodes {
  std::vector<std::vector<Count>> free;  ///< By node and resource: what is allocatable, less what other pods request.
  std::vector<Topology> topologies;
  std::vector<PodNeeds> needs;  ///< By template. Empty for one that has no pods and gets none.
  /// By a StatefulSet's ordinal and then by node, what the volumes of that one pod rule out.
  std::map<Count, std::vector<Filter>> volumes;

  NodeId count() const { return static_cast<NodeId>(free.size()); }
};

/// Where a pod is in its life. Up to `starting`, its controller sees it as waiting.
enum class Phase : std::uint8_t {
  asked,    ///< Admission has not let it be created yet.
  pending,  ///< It has no node yet.
  starting,
  broken,
  available,
  terminating
};

/// One pod of the workload.
struct PodRecord {
  static constexpr Count noOrdinal = -1;

  TemplateId podTemplate = 0;
  Phase phase = Phase::asked;
  NodeId node = noNode;  ///< A pod that runs and has none may be anywhere.
  Count ordinal = noOrdinal;

  bool isOnKnownNode() const { return node < otherNode; }
};
using PodRecords = std::vector<PodRecord>;

}  // namespace preroll::model
