// Places the pods of a Deployment, a StatefulSet or a ReplicaSet.
#include <algorithm>

#include "model/scheduling/capacity.h"
#include "plan/room/placement.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

using model::Filter;
using model::NodeId;
using model::Phase;
using model::PodRecord;

class ReplicaPlacement final : public Placement {
 public:
  ReplicaPlacement(const WorkloadState& current, const Site& site, const Supposition& supposition)
      : Placement(current, site, supposition), name_(current.stored.name) {
    if (!model::isPlayable(mostPodsIn(current.spec, current.state), nodes_.model().count())) return;
    const model::Setting setting{current.spec, noConstraints_, &nodes_.model()};
    catchUp(setting, start_.state, start_.pods);
    for (PodRecord& pod : start_.pods) pod.phase = pod.phase == Phase::pending ? Phase::asked : pod.phase;
    assign(current.located.empty() ? ownPodsIn(current) : current.located, *site.nodes());
    leaveOutThoseWithoutRoom(setting, current.isLive);
  }

  model::Prospect prospect(const model::Spec& spec, const model::Constraints& constraints) const override {
    return prospectOf({spec, constraints, &nodes_.model()}, start_);
  }

  bool alwaysCompletes(const model::Spec& spec, const model::Constraints& constraints) const override {
    return model::alwaysCompletes({spec, constraints, &nodes_.model()}, start_);
  }

  std::optional<Stall> stallIn(const model::Spec& spec, const model::Situation& situation) const override {
    if (situation.pods.empty()) {
      const model::Constraints ceilings = ceilingsOf({spec, noConstraints_, &nodes_.model()}, start_);
      const auto reached = blockingLimit(spec, situation.state, ceilings);
      if (!reached) return std::nullopt;
      return Stall{fmt::format("the nodes have room for at most {} of its pods", ceilings.limits[*reached].capacity),
                   LimitKind::scheduler};
    }
    model::PodRecords waiting = situation.pods;
    std::ranges::stable_partition(waiting, [&](const PodRecord& pod) { return pod.podTemplate == spec.podTemplate; });
    for (const PodRecord& pod : waiting) {
      const std::string subject = pod.ordinal != PodRecord::noOrdinal   ? fmt::format("pod {}-{}", name_, pod.ordinal)
                                  : pod.podTemplate == spec.podTemplate ? "a new pod"
                                                                        : "an old pod";
      if (pod.phase == Phase::starting && !canAttach(nodes_.model(), situation.pods, pod))
        return Stall{
            fmt::format("{} needs a ReadWriteOnce volume that is attached to another node (Multi-Attach error)",
                        subject),
            LimitKind::claim};
      if (pod.phase != Phase::pending) continue;
      const model::Filters filters(nodes_.model(), situation.pods, pod);
      if (const auto limit = whatKeepsOut(filters, pod))
        return Stall{fmt::format("the scheduler finds no node for {}: {}", subject, nodes_.whyNone(filters)), limit};
    }
    return std::nullopt;
  }

  void follow(const model::Workload& workload, const model::Constraints& constraints,
              model::PodRecords& pods) const override {
    const model::Setting setting{workload.spec, constraints, &nodes_.model()};
    for (;;) {
      catchUp(setting, workload.state, pods);
      const std::vector<model::Move> moves = movesOf(setting, workload.state, pods);
      if (moves.empty() || moves.front().kind == model::Move::Kind::start) return;
      make(choose(setting, {workload.state, pods}, moves, model::Tactic::spread), workload, pods);
    }
  }

  bool startNext(const model::Workload& workload, const model::Constraints& constraints,
                 model::PodRecords& pods) const override {
    const model::Setting setting{workload.spec, constraints, &nodes_.model()};
    const std::vector<model::Move> moves = movesOf(setting, workload.state, pods);
    if (!moves.empty()) make(choose(setting, {workload.state, pods}, moves, model::Tactic::spread), workload, pods);
    return !moves.empty();
  }

  std::vector<LocatedPod> locate(const model::Situation& situation) const override {
    std::vector<LocatedPod> located;
    for (const PodRecord& pod : situation.pods) {
      if (pod.phase != Phase::asked)
        located.push_back(
            {asCounted(pod), pod.ordinal, pod.isOnKnownNode() ? nodes_.neighbours().nodes[pod.node].name : ""});
    }
    return located;
  }

 private:
  /// Where the cluster has the workload's pods. They say nothing if there are more than are taken to run.
  std::vector<LocatedPod> ownPodsIn(const WorkloadState& current) const {
    const std::vector<const cluster::RunningPod*>& own = nodes_.neighbours().own;
    std::vector<LocatedPod> located;
    if (current.state.revisions.size() != 1 || own.size() > start_.pods.size()) return located;
    located.reserve(own.size());
    for (const cluster::RunningPod* pod : own) {
      const Count ordinal =
          current.spec.kind == WorkloadKind::statefulSet ? ordinalOf(*pod->object).value_or(0) : PodRecord::noOrdinal;
      located.push_back({{current.state.revisions.front().podTemplate, Health::available},
                         ordinal,
                         pod->spec()["nodeName"].string()});
    }
    return located;
  }

  /// A status may count as waiting a pod that is ready, so those whose health agrees are paired first.
  void assign(std::vector<LocatedPod> located, const cluster::NodeInventory& inventory) {
    std::vector<bool> isPaired(start_.pods.size());
    for (const bool byHealth : {true, false}) {
      std::erase_if(located, [&](const LocatedPod& one) {
        for (std::size_t at = 0; at < start_.pods.size(); ++at) {
          PodRecord& pod = start_.pods[at];
          if (isPaired[at] || pod.podTemplate != one.pod.podTemplate || pod.ordinal != one.ordinal ||
              (byHealth ? asCounted(pod) != one.pod : one.node.empty() && pod.phase != Phase::asked))
            continue;
          if (!one.node.empty()) pod.node = inventory.find(one.node);
          if (pod.phase == Phase::asked) pod.phase = one.node.empty() ? Phase::pending : Phase::starting;
          return isPaired[at] = true, true;
        }
        return false;
      });
    }
  }

  /// A manifest may ask for more pods than have room. Pods that a cluster says are running are somewhere else then.
  void leaveOutThoseWithoutRoom(const model::Setting& setting, bool isLive) {
    if (std::ranges::none_of(start_.pods, model::isUnlocated)) return;
    Count room = locatable(setting, start_);
    const bool isOrdered = setting.spec.kind == WorkloadKind::statefulSet && !setting.spec.parallel;
    for (PodRecord& pod : start_.pods) {
      if (!isUnlocated(pod) || room-- > 0) continue;
      if (isLive) {
        pod.node = model::otherNode;
        continue;
      }
      model::Events none;
      // An ordered StatefulSet has not made the pods after the one that it waits for.
      const bool exists = !isOrdered || room == -1;
      (exists ? model::makeWait : model::deletePod)({setting.spec, start_.state, none},
                                                    *placeOf(setting.spec, start_.state, pod));
      pod.phase = exists ? Phase::asked : Phase::terminating;
    }
    std::erase_if(start_.pods, [](const PodRecord& pod) { return pod.phase == Phase::terminating; });
  }

  /// Nothing if some node takes the pod.
  std::optional<LimitKind> whatKeepsOut(const model::Filters& filters, const PodRecord& pod) const {
    LimitKind limit = LimitKind::scheduler;
    for (NodeId node = 0; node < nodes_.model().count(); ++node) {
      const Filter filter = filters.reject(node);
      if (filter == Filter::none) return std::nullopt;
      const bool isByOwnPods = nodes_.model().needs[pod.podTemplate].byNode[node] == Filter::none;
      if (filter == Filter::claimInUse) limit = LimitKind::claim;
      if (isByOwnPods && limit != LimitKind::claim && isSeparation(filter)) limit = LimitKind::nodes;
    }
    return limit;
  }

  const model::Constraints noConstraints_;
  std::string_view name_;
};

}  // namespace

std::unique_ptr<Placement> placeReplicas(const WorkloadState& current, const Site& site,
                                         const Supposition& supposition) {
  return std::make_unique<ReplicaPlacement>(current, site, supposition);
}

}  // namespace preroll::plan
