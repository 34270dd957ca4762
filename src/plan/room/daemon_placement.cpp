// Places the pods of a DaemonSet. Each has its node, so there is nothing to search: a node has room for a pod or it has
// not. Nodes that have room for the same pods form a pool, and the pools become limits of the model. The pools that
// lack room are updated first, which is the worst order that the controller may take.
#include <algorithm>
#include <map>

#include "cluster/nodes/node_filters.h"
#include "plan/room/placement.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

using model::Filter;
using model::NodeId;
using model::TemplateId;

bool isEligible(const Field& podSpec, const Object& node) {
  return filterNode(podSpec, cluster::PodOwner::daemonSet, node) == Filter::none;
}

/// A pod outlasts a taint that only keeps new ones away.
bool mayStay(const Field& podSpec, const Object& node) {
  return cluster::selectsNode(podSpec, node) &&
         toleratesTaints(podSpec, cluster::PodOwner::daemonSet, node, "NoExecute") &&
         podSpec["nodeName"].string(node.name) == node.name;
}

class DaemonPlacement final : public Placement {
 public:
  DaemonPlacement(const WorkloadState& current, const Site& site, const Supposition& supposition)
      : Placement(current, site, supposition), inUse_(current.templatesInUse()), wanted_(current.spec.podTemplate) {}

  /// False if the pods that the state counts cannot be told their nodes.
  bool arrange(const WorkloadState& current, const cluster::NodeInventory& inventory) {
    std::vector<model::Group> byNode(nodes_.model().count(), {{}, 1});
    for (const LocatedPod& one : current.located) {
      const NodeId node = inventory.find(one.node);
      if (node == model::otherNode) return false;
      (byNode[node].pod.exists() ? byNode[node].surge : byNode[node].pod) = one.pod;
    }
    if (current.located.empty() && !putSteadyPods(current, byNode)) return false;

    model::State& state = start_.state;
    state.groups.clear();
    std::map<Room, std::vector<NodeId>> pools;
    model::PodRecords updated;
    for (NodeId node = 0; node < byNode.size(); ++node) {
      const Object& object = nodes_.neighbours().nodes[node];
      if (isEligible(nodes_.podSpecOf(wanted_), object)) {
        const Room room = roomOn(node, updated);
        pools[room].push_back(node);
        if (room.front()) updated.push_back({wanted_, model::Phase::available, node});
      } else if (byNode[node].pod.exists() && !mayStay(nodes_.podSpecOf(wanted_), object)) {
        state.misscheduled.push_back({byNode[node].pod, 1});
      }
    }
    replicas_ = 0;
    for (auto& [room, members] : pools) {
      addLimits(room, members.front(), updated);
      for (const NodeId node : members) {
        byNode[node].pool = pools_.size();
        state.groups.push_back(byNode[node]);
        state.tidy(WorkloadKind::daemonSet);
      }
      replicas_ += std::ssize(members);
      pools_.push_back(std::move(members));
    }
    return true;
  }

  model::Prospect prospect(const model::Spec& spec, const model::Constraints& constraints) const override {
    if (alwaysCompletes(spec, constraints)) return {};
    return {model::Ending::stalls, model::Path::byCount(spec, start_.state, withPools(constraints))};
  }

  bool alwaysCompletes(const model::Spec& spec, const model::Constraints& constraints) const override {
    return outcomeOf(spec, runPodByPod(spec, start_.state, withPools(constraints), model::Order::stated).state) !=
           Outcome::stalled;
  }

  std::optional<Stall> stallIn(const model::Spec& spec, const model::Situation& situation) const override {
    const auto index = blockingLimit(spec, situation.state, own_);
    if (!index) return std::nullopt;
    const std::vector<NodeId>& members = pools_[*own_.limits[*index].pool];
    return Stall{fmt::format("node {}{} no room for the new pod{}", nodes_.neighbours().nodes[members.front()].name,
                             members.size() == 1 ? " has" : fmt::format(" and {} more have", members.size() - 1),
                             reasons_[*index].text),
                 reasons_[*index].limit};
  }

  void follow(const model::Workload& /*workload*/, const model::Constraints& /*constraints*/,
              model::PodRecords& /*pods*/) const override {}

  bool startNext(const model::Workload& workload, const model::Constraints& constraints,
                 model::PodRecords& /*pods*/) const override {
    return model::startNext(workload, withPools(constraints));
  }

  std::vector<LocatedPod> locate(const model::Situation& situation) const override {
    std::vector<LocatedPod> located;
    std::vector<std::size_t> taken(pools_.size());
    for (const model::Group& group : situation.state.groups) {
      for (Count done = 0; done < group.count; ++done) {
        const std::string_view node = nodes_.neighbours().nodes[pools_[group.pool][taken[group.pool]++]].name;
        for (const model::Pod pod : {group.pod, group.surge}) {
          if (pod.exists()) located.push_back({.pod = pod, .node = node});
        }
      }
    }
    return located;
  }

 private:
  /// For each template in use, the wanted one first: whether its pod fits alone, and then beside one of each template.
  using Room = std::vector<bool>;

  struct Reason {
    std::string text;
    LimitKind limit;
  };

  bool putSteadyPods(const WorkloadState& current, std::vector<model::Group>& byNode) const {
    const Counts totals = current.state.totals();
    if (totals.pods == 0) return true;
    const model::Pod pod = current.state.groups.front().pod;
    if (current.state.totalsOf(pod.podTemplate) != Counts{totals.pods, totals.pods}) return false;
    Count eligible = 0;
    for (NodeId node = 0; node < byNode.size(); ++node) {
      if (!isEligible(nodes_.podSpecOf(pod.podTemplate), nodes_.neighbours().nodes[node])) continue;
      ++eligible;
      byNode[node].pod = {pod.podTemplate,
                          current.isLive || fits(pod.podTemplate, node, {}) ? Health::available : Health::waiting};
    }
    return !current.isLive || eligible == totals.pods;
  }

  bool fits(TemplateId id, NodeId node, std::optional<TemplateId> beside) const {
    return roomBeside(nodes_.model(), node, id, beside.value_or(id), beside ? 1 : 0, 1) > 0;
  }

  /// Anti-affinity over a zone lets only the first node of each have a pod.
  bool isRepelledBy(const model::PodRecords& updated, NodeId node) const {
    const model::Nodes& all = nodes_.model();
    return std::ranges::any_of(all.needs[wanted_].repulsions, [&](const model::Repulsion& repulsion) {
      const model::Topology& topology = all.topologies[repulsion.topology];
      const model::Domain domain = topology.domainOf[node];
      return repulsion.from == wanted_ && domain != model::noDomain && topology.sizes[domain] > 1 &&
             std::ranges::any_of(updated,
                                 [&](const model::PodRecord& pod) { return topology.domainOf[pod.node] == domain; });
    });
  }

  Room roomOn(NodeId node, const model::PodRecords& updated) const {
    Room room;
    for (const TemplateId id : inUse_) {
      room.push_back(fits(id, node, {}) && !(id == wanted_ && isRepelledBy(updated, node)));
      for (const TemplateId other : inUse_) room.push_back(other == id || fits(id, node, other));
    }
    return room;
  }

  void addLimits(const Room& room, NodeId example, const model::PodRecords& updated) {
    auto fitting = room.begin();
    for (const TemplateId id : inUse_) {
      const bool fitsAlone = *fitting++;
      model::Limit limit{id,           1, std::vector<Count>(nodes_.model().needs.size()), fitsAlone ? 1 : 0, true,
                         pools_.size()};
      model::PodRecords beside = fitsAlone ? model::PodRecords() : updated;
      for (const TemplateId other : inUse_) {
        limit.holds[other] = *fitting++ ? 0 : 1;
        if (fitsAlone && limit.holds[other] > 0) beside = {{other, model::Phase::available, example}};
      }
      if (fitsAlone && beside.empty()) continue;
      const model::Filters filters(nodes_.model(), beside, {id});
      const bool isSeparated = fitsAlone && isSeparation(filters.reject(example));
      own_.limits.push_back(std::move(limit));
      reasons_.push_back(
          {fmt::format("{}: {}", fitsAlone ? " beside the old one" : "", joined(nodes_.whyNot(example, filters), ", ")),
           isSeparated ? LimitKind::daemonNode : LimitKind::scheduler});
    }
  }

  model::Constraints withPools(model::Constraints constraints) const {
    constraints.limits.insert(constraints.limits.end(), own_.limits.begin(), own_.limits.end());
    return constraints;
  }

  const std::vector<TemplateId> inUse_;
  const TemplateId wanted_;
  std::vector<std::vector<NodeId>> pools_;
  model::Constraints own_;
  std::vector<Reason> reasons_;  ///< One for each of those limits.
};

}  // namespace

std::unique_ptr<Placement> placeDaemonPods(const WorkloadState& current, const Site& site,
                                           const Supposition& supposition) {
  auto placement = std::make_unique<DaemonPlacement>(current, site, supposition);
  return placement->arrange(current, *site.nodes()) ? std::move(placement) : nullptr;
}

Count daemonNodesFor(const Field& podSpec, const cluster::NodeInventory& inventory) {
  return std::ranges::count_if(inventory.nodes(), [&](const Object* node) { return isEligible(podSpec, *node); });
}

}  // namespace preroll::plan
