#include "model/scheduling/capacity.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

#include "model/run.h"

namespace preroll::model {
namespace {

Count sumOf(const std::vector<Count>& counts) { return std::reduce(counts.begin(), counts.end()); }

std::vector<Count> byDomain(const Topology& topology, const std::vector<Count>& byNode) {
  std::vector<Count> sums(topology.sizes.size());
  for (NodeId node = 0; node < byNode.size(); ++node) {
    if (topology.domainOf[node] != noDomain) sums[topology.domainOf[node]] += byNode[node];
  }
  return sums;
}

bool isRollingDeployment(const Spec& spec) {
  return spec.kind == WorkloadKind::deployment && spec.strategy == StrategyType::rollingUpdate;
}

/// The pods of one template that there can be, at any time of the rollout.
struct Population {
  TemplateId podTemplate = 0;
  Count most = 0;
  std::vector<Count> atStart;  ///< By node.
  Count elsewhere = 0;         ///< On nodes that are not known.
  bool getsPlaced = false;     ///< Some of them are yet to get a node, or have one that is not known.
  bool mayWait = false;        ///< One of them may be pending.
};

std::vector<Population> populationsOf(const Setting& setting, const Situation& start) {
  const Spec& spec = setting.spec;
  const Nodes& nodes = *setting.nodes;
  std::vector<Population> all;
  for (TemplateId id = 0; id < nodes.needs.size(); ++id) {
    if (nodes.needs[id].requests.empty()) continue;
    Population& own =
        all.emplace_back(Population{id, start.state.totalsOf(id).pods, std::vector<Count>(nodes.count())});
    // A Deployment scales its old versions too, and a StatefulSet fills the ordinals below its partition with one.
    const bool grows =
        id == spec.podTemplate || (spec.kind == WorkloadKind::statefulSet && spec.partition != 0) ||
        (spec.kind == WorkloadKind::deployment && std::ranges::any_of(start.state.revisions, [&](const Revision& set) {
           return set.size > 0 && set.desiredReplicas != spec.replicas;
         }));
    if (grows) own.most = mostPodsIn(spec, start.state);
    own.getsPlaced = grows || start.pods.empty();
    own.mayWait = grows || std::ranges::count(start.state.groups, Pod{id, Health::waiting}, &Group::pod) > 0;
    for (const PodRecord& pod : start.pods) {
      if (pod.podTemplate != id) continue;
      if (pod.isOnKnownNode()) ++own.atStart[pod.node];
      own.elsewhere += Count{pod.node == otherNode};
      own.getsPlaced = own.getsPlaced || pod.node == noNode;
    }
  }
  return all;
}

/// The most pods that have a node while the controller is idle and waits for another to get one.
Count mostWhileWaiting(const Spec& spec, const State& start) {
  Count idle = 0;  // Pods that hold a node and do not count towards the replicas.
  for (const Place& place : placesOf(spec, start)) {
    const Count first = place.ordinal.value_or(spec.firstOrdinal);
    const bool isSurplus = first < spec.firstOrdinal || first + place.count > spec.firstOrdinal + spec.replicas;
    if (place.ordinal ? isSurplus : place.pod.health == Health::broken) idle += place.count;
  }
  return idle + spec.replicas - (isRollingDeployment(spec) && allowanceOf(spec).unavailable == 0 ? 0 : 1);
}

/// How many of the workload's pods it takes to leave no node for one more of a template.
class Blockade {
 public:
  /// There are never more than `total`. `volumes` may be null.
  Blockade(const Nodes& nodes, std::span<const Population> all, TemplateId own, const std::vector<Filter>* volumes,
           Count total)
      : nodes_(nodes), all_(all), own_(own), needs_(nodes.needs[own]), total_(total), toFill_(nodes.count()) {
    for (NodeId node = 0; node < nodes.count(); ++node) {
      if (isUsable(node) && (volumes == nullptr || (*volumes)[node] == Filter::none)) toFill_[node] = podsToFill(node);
    }
    total_ = std::min(total_, mostOf([&](const Population& other) {
                        for (NodeId node = 0; node < nodes.count(); ++node) {
                          if (toFill_[node] > 0 && mayBeOn(other, node)) return true;
                        }
                        return !needs_.spreads.empty();
                      }));
  }

  bool isImpossible() {
    if (!needs_.sharesDiskWith.empty()) return false;
    const auto domainsOf = [&](const Spread& spread) { return nodes_.topologies[spread.topology].sizes.size(); };
    const auto widest = std::ranges::min_element(needs_.spreads, {}, domainsOf);
    for (const Spread& spread : needs_.spreads) {
      if (&spread == &*widest) continue;
      if (!nodes_.topologies[spread.topology].isPerNode()) return false;
      shrinkTo(spread);
    }
    const Count lost = lostToWholeDomains();
    if (needs_.spreads.empty()) return sumOf(toFill_) - lost > total_;
    return lost == 0 && cannotFillLeastDomain(*widest);
  }

 private:
  bool mayBeOn(const Population& other, NodeId node) const {
    return other.atStart[node] > 0 ||
           (other.getsPlaced && nodes_.needs[other.podTemplate].byNode[node] == Filter::none);
  }

  template <typename Test>
  Count mostOf(const Test& counts) const {
    Count most = 0;
    for (const Population& other : all_) most += counts(other) ? other.most : 0;
    return most;
  }

  /// An affinity that only the workload's own pods meet may not be met when it is needed.
  bool isUsable(NodeId node) const {
    return needs_.byNode[node] == Filter::none && std::ranges::all_of(needs_.affinity.terms, [&](const auto& term) {
             const Domain domain = nodes_.topologies[term.topology].domainOf[node];
             return domain != noDomain && term.hasOther[domain];
           });
  }

  Count podsToFill(NodeId node) const {
    Count pods = total_ + 1;
    for (const Population& other : all_) {
      if (!mayBeOn(other, node)) continue;
      for (std::size_t resource = 0; resource < needs_.requests.size(); ++resource) {
        const Count spare = nodes_.free[node][resource] - needs_.requests[resource];
        const Count each = nodes_.needs[other.podTemplate].requests[resource];
        if (needs_.requests[resource] == 0) continue;
        if (spare < 0) return 0;
        if (each > 0) pods = std::min(pods, spare / each + 1);
      }
      for (const Repulsion& repulsion : needs_.repulsions) {
        if (repulsion.from == other.podTemplate && nodes_.topologies[repulsion.topology].domainOf[node] != noDomain)
          pods = std::min<Count>(pods, 1);
      }
    }
    return pods;
  }

  /// One pod closes a whole zone, and is taken to close the largest.
  Count lostToWholeDomains() const {
    std::set<TopologyId> wide;
    for (const Repulsion& repulsion : needs_.repulsions) {
      if (!nodes_.topologies[repulsion.topology].isPerNode()) wide.insert(repulsion.topology);
    }
    Count lost = 0;
    for (const TopologyId topology : wide) {
      std::vector<Count> sums = byDomain(nodes_.topologies[topology], toFill_);
      std::ranges::sort(sums, std::greater());
      sums.resize(static_cast<std::size_t>(std::min(std::ssize(sums), blockers_)));
      lost += sumOf(sums);
    }
    return lost;
  }

  static Count leastOf(const Spread& spread) {
    Count least = std::numeric_limits<std::int32_t>::max();
    for (const Count pods : spread.others) least = pods == Spread::leftOut ? least : std::min(least, pods);
    return spread.hasEnoughDomains() ? least : 0;
  }

  /// The pods that take a domain past the skew, while the emptiest one has `least`.
  Count podsToSkew(const Spread& spread, Domain domain, Count least) const {
    return std::max<Count>(0, least + spread.maxSkew + 1 - Count{spread.matches[own_]} - spread.others[domain]);
  }

  void shrinkTo(const Spread& spread) {
    const Count least = leastOf(spread);
    for (NodeId node = 0; node < nodes_.count(); ++node) {
      if (toFill_[node] > 0)
        toFill_[node] =
            std::min(toFill_[node], podsToSkew(spread, nodes_.topologies[spread.topology].domainOf[node], least));
    }
  }

  /// By domain, the most pods there that take up room and that the constraint does not count.
  std::vector<Count> uncountedIn(const Spread& spread) const {
    std::vector<Count> most(spread.others.size());
    for (const Population& other : all_) {
      if (spread.matches[other.podTemplate]) continue;
      const std::vector<Count> known = byDomain(nodes_.topologies[spread.topology], other.atStart);
      const Count placed = other.getsPlaced ? mostInOneDomain(other, spread.topology) : 0;
      for (Domain domain = 0; domain < most.size(); ++domain) most[domain] += known[domain] + placed;
    }
    return most;
  }

  /// Pods that were spread themselves are not all in one domain.
  Count mostInOneDomain(const Population& other, TopologyId topology) const {
    for (const Spread& spread : nodes_.needs[other.podTemplate].spreads) {
      const Count absent = std::ranges::count(spread.others, Spread::leftOut);
      const Count domains = std::ssize(spread.others) - absent;
      if (spread.topology != topology || !spread.matches[other.podTemplate] || domains == 0) continue;
      const Count counted = mostOf([&](const Population& one) { return spread.matches[one.podTemplate]; });
      return std::min(other.most, (sumOf(spread.others) + absent + counted) / domains + spread.maxSkew);
    }
    return other.most;
  }

  /// The domain with the fewest pods always passes the constraint, so its nodes must be full. That takes pods, and the
  /// other domains must have at least as many, and be full or past the skew as well.
  bool cannotFillLeastDomain(const Spread& spread) const {
    const std::vector<Count> toFill = byDomain(nodes_.topologies[spread.topology], toFill_);
    const std::vector<Count> uncounted = uncountedIn(spread);
    std::vector<Domain> domains;
    for (Domain domain = 0; domain < toFill.size(); ++domain) {
      if (spread.others[domain] != Spread::leftOut) domains.push_back(domain);
    }
    Count least = spread.hasEnoughDomains() ? std::numeric_limits<std::int32_t>::max() : 0;
    for (const Domain domain : domains)
      least = std::min(least, spread.others[domain] + std::max<Count>(0, toFill[domain] - uncounted[domain]));
    Count counted = 0;
    Count needed = 0;
    Count forLeast = spread.hasEnoughDomains() ? std::numeric_limits<std::int32_t>::max() : 0;
    for (const Domain domain : domains) {
      const Count toLevel = std::max<Count>(0, least - spread.others[domain]);
      const Count toClose = std::max(toLevel, std::min(toFill[domain], podsToSkew(spread, domain, least)));
      counted += toLevel;
      needed += toClose;
      forLeast = std::min(forLeast, std::max<Count>(0, toFill[domain] - toClose));
    }
    return !domains.empty() && (needed + forLeast > total_ || counted > mostOf([&](const Population& one) {
                                                                return spread.matches[one.podTemplate];
                                                              }));
  }

  const Nodes& nodes_;
  const std::span<const Population> all_;
  const TemplateId own_;
  const PodNeeds& needs_;
  Count total_;                    ///< Of the pods that can be on a node that is of use.
  const Count blockers_ = total_;  ///< Of all pods.
  std::vector<Count> toFill_;      ///< By node; 0 if it is of no use anyway.
};

bool hasRoomBeside(const Setting& setting, const Situation& start, Count total) {
  const Nodes& nodes = *setting.nodes;
  const std::vector<Population> all = populationsOf(setting, start);
  std::set<std::vector<Filter>> volumes;
  for (const auto& [ordinal, byNode] : nodes.volumes) volumes.insert(byNode);
  return std::ranges::all_of(all, [&](const Population& own) {
    const auto fits = [&](const std::vector<Filter>& byNode) {
      return Blockade(nodes, all, own.podTemplate, &byNode, total).isImpossible();
    };
    // A Deployment gives up old pods that are pending.
    const bool isAwaited = setting.spec.kind != WorkloadKind::deployment || own.podTemplate == setting.spec.podTemplate;
    return !own.mayWait || !isAwaited ||
           (Blockade(nodes, all, own.podTemplate, nullptr, total).isImpossible() && std::ranges::all_of(volumes, fits));
  });
}

/// How many pods of some templates the nodes can hold together. Pods that are there already stay, whether or not they
/// could be placed again.
class Ceiling {
 public:
  Ceiling(const Nodes& nodes, std::span<const Population> some)
      : nodes_(nodes), some_(some), atStart_(nodes.count()), slots_(nodes.count()) {
    for (NodeId node = 0; node < nodes.count(); ++node) {
      for (const Population& own : some) atStart_[node] += own.atStart[node];
      slots_[node] = std::max(atStart_[node], slotsOn(node));
    }
  }

  /// `ofAll` is for all templates, whose pods a spread constraint may count.
  Count pods(const Ceiling& ofAll) const {
    Count most = sumOf(slots_);
    for (TopologyId topology = 0; topology < nodes_.topologies.size(); ++topology) {
      if (allRepel(topology)) most = std::min(most, cappedAt(topology, [](Domain) { return 1; }));
    }
    const TemplateId first = some_.front().podTemplate;
    for (const Spread& spread : some_.size() == 1 ? nodes_.needs[first].spreads : std::span<const Spread>()) {
      if (!spread.matches[first]) continue;
      const bool countsOthers = std::ranges::count(spread.matches, true) > 1;
      const std::vector<Count> room =
          byDomain(nodes_.topologies[spread.topology], countsOthers ? ofAll.slots_ : slots_);
      Count least = spread.hasEnoughDomains() ? std::numeric_limits<std::int32_t>::max() : 0;
      for (Domain domain = 0; domain < room.size(); ++domain) {
        if (spread.others[domain] != Spread::leftOut) least = std::min(least, spread.others[domain] + room[domain]);
      }
      most = std::min(most, cappedAt(spread.topology,
                                     [&](Domain domain) { return least + spread.maxSkew - spread.others[domain]; }));
    }
    for (const Population& own : some_) most += own.elsewhere;
    return most;
  }

 private:
  Count slotsOn(NodeId node) const {
    Count slots = 0;
    for (const Population& last : some_) {
      const PodNeeds& needs = nodes_.needs[last.podTemplate];
      if (needs.byNode[node] != Filter::none) continue;
      // The pod that came last had to fit beside all the others, which are at least as large as the smallest.
      Count pods = std::numeric_limits<std::int32_t>::max();
      for (std::size_t resource = 0; resource < needs.requests.size(); ++resource) {
        Count least = needs.requests[resource];
        for (const Population& other : some_)
          least = std::min(least, nodes_.needs[other.podTemplate].requests[resource]);
        const Count spare = nodes_.free[node][resource] - needs.requests[resource];
        if (needs.requests[resource] > 0 && spare < 0) pods = 0;
        if (least > 0) pods = std::min(pods, std::max<Count>(0, spare / least + 1));
      }
      slots = std::max(slots, pods);
    }
    return slots;
  }

  bool allRepel(TopologyId topology) const {
    return std::ranges::all_of(some_, [&](const Population& own) {
      return std::ranges::all_of(some_, [&](const Population& other) {
        return std::ranges::any_of(nodes_.needs[own.podTemplate].repulsions, [&](const Repulsion& repulsion) {
          return repulsion.topology == topology && repulsion.from == other.podTemplate;
        });
      });
    });
  }

  template <typename Cap>
  Count cappedAt(TopologyId topology, const Cap& capOf) const {
    const std::vector<Count> slots = byDomain(nodes_.topologies[topology], slots_);
    const std::vector<Count> atStart = byDomain(nodes_.topologies[topology], atStart_);
    Count most = sumOf(slots_) - sumOf(slots);
    for (Domain domain = 0; domain < slots.size(); ++domain)
      most += std::min(slots[domain], std::max<Count>(atStart[domain], capOf(domain)));
    return most;
  }

  const Nodes& nodes_;
  const std::span<const Population> some_;
  std::vector<Count> atStart_;
  std::vector<Count> slots_;
};

}  // namespace

Count mostPodsIn(const Spec& spec, const State& start) {
  const Count pods = start.totals().pods;
  if (spec.kind == WorkloadKind::statefulSet) return std::max(pods, mostWhileWaiting(spec, start) + 1);
  return std::max(pods, spec.replicas + allowanceOf(spec).surge);
}

bool alwaysHasRoom(const Setting& setting, const Situation& start) {
  return hasRoomBeside(setting, start, std::max<Count>(0, mostWhileWaiting(setting.spec, start.state)));
}

bool hasRoomForBothVersions(const Setting& setting, const Situation& start) {
  return hasRoomBeside(setting, start, mostPodsIn(setting.spec, start.state) + setting.spec.replicas);
}

Constraints ceilingsOf(const Setting& setting, const Situation& start) {
  const TemplateId wanted = setting.spec.podTemplate;
  const std::vector<Population> all = populationsOf(setting, start);
  const Ceiling ofAll(*setting.nodes, all);
  const Ceiling ofWanted(*setting.nodes, {std::ranges::find(all, wanted, &Population::podTemplate), 1});
  std::vector<Count> holds(setting.nodes->needs.size());
  holds[wanted] = 1;
  Constraints ceilings{.limits = {{wanted, 1, holds, ofWanted.pods(ofAll)}}};
  // Where old and new pods may both be pending, it matters which of them gets the last room.
  if (std::ranges::count(all, true, &Population::mayWait) > 1) return ceilings;
  std::ranges::fill(holds, 1);
  for (const Population& own : all) ceilings.limits.push_back({own.podTemplate, 1, holds, ofAll.pods(ofAll)});
  return ceilings;
}

bool neverHasRoom(const Setting& setting, const Situation& start) {
  const State end = runPodByPod(setting.spec, start.state, ceilingsOf(setting, start), Order::stated).state;
  return outcomeOf(setting.spec, end) == Outcome::stalled;
}

}  // namespace preroll::model
