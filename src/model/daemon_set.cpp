// The DaemonSet controller. A sync first gives each node its one pod, and then replaces outdated ones: by deleting
// them, or with maxSurge by starting the new pod beside the old.
//
// Modelled: RollingUpdate with maxUnavailable or maxSurge, OnDelete, revision numbers and the history limit.
//
// Left out: which nodes are eligible (that is given), the limit of 250 writes a sync, and the back-off after a failed
// pod. The real controller takes nodes in no fixed order. Here the lowest pool goes first, and then the lowest
// revision, so only the counts are a prediction.
#include <algorithm>
#include <tuple>

#include "model/controller.h"

namespace preroll::model {
namespace {

class DaemonSetSync {
 public:
  explicit DaemonSetSync(const Workload& workload)
      : workload_(workload), spec_(workload.spec), state_(workload.state), allowance_(allowanceOf(spec_)) {}

  bool run() {
    const std::size_t before = workload_.events.size();
    promoteRevision(spec_, state_, true);
    removeMisscheduled();
    keepOnePodANode();
    // The update waits until the controller has seen its own writes.
    if (workload_.events.size() == before && spec_.strategy == StrategyType::rollingUpdate) {
      if (allowance_.surge > 0) {
        startBesideOldPods();
      } else {
        removeOldPods();
      }
    }
    state_.tidy(spec_.kind);
    dropUnusedRevisions(spec_, state_, std::ssize(state_.revisions) - 1 - spec_.historyLimit);
    return workload_.events.size() > before;
  }

 private:
  bool isOld(Pod pod) const { return pod.exists() && pod.podTemplate != spec_.podTemplate; }
  Pod fresh() const { return {spec_.podTemplate, Health::waiting}; }

  /// Moves some of a group's nodes to a new group at the end. Indices stay valid until the state is tidied.
  void change(std::size_t index, Group result, Action action, Pod pod, Wait wait = Wait::no) {
    if (result.count <= 0) return;
    result.pool = state_.groups[index].pool;
    state_.groups[index].count -= result.count;
    state_.groups.push_back(result);
    workload_.record({.action = action, .pod = pod, .count = result.count, .wait = wait});
  }

  /// The group stays in its place, which tells the age of its new pods.
  void keepOnly(std::size_t index, Pod kept, Pod removed) {
    Group& group = state_.groups[index];
    group = {kept, group.count, Pod(), group.pool};
    workload_.record({.action = Action::remove, .pod = removed, .count = group.count});
  }

  void removeMisscheduled() {
    while (!state_.misscheduled.empty()) {
      const Group leaving = state_.misscheduled.back();
      state_.misscheduled.pop_back();
      workload_.record({.action = Action::remove, .pod = leaving.pod, .count = leaving.count});
    }
  }

  void keepOnePodANode() {
    for (std::size_t i = 0, groups = state_.groups.size(); i < groups; ++i) {
      const auto [first, count, second, pool] = state_.groups[i];
      if (!first.exists()) change(i, {fresh(), count}, Action::create, fresh());
      if (!second.exists()) continue;
      // Two pods may share a node only as an old and a new one of a surge. Of any other pair, the older stays.
      if (allowance_.surge == 0 || isOld(first) == isOld(second)) {
        keepOnly(i, first, second);
        continue;
      }
      const auto [old, updated] = isOld(first) ? std::pair(first, second) : std::pair(second, first);
      // An old pod that is down serves nothing, so it goes without waiting for its successor.
      if (!old.available() || updated.available()) keepOnly(i, updated, old);
    }
  }

  /// The groups whose only pod is outdated, the unavailable ones first.
  std::vector<std::size_t> outdated() const {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < state_.groups.size(); ++i) {
      if (isOld(state_.groups[i].pod) && !state_.groups[i].surge.exists()) indices.push_back(i);
    }
    std::ranges::stable_sort(indices, {}, [&](std::size_t i) {
      const Pod pod = state_.groups[i].pod;
      return std::tuple(pod.available(), state_.groups[i].pool, state_.numberOf(pod.podTemplate));
    });
    return indices;
  }

  /// How many of a group to replace now. Pods that are not available cost nothing.
  static Count spend(const Group& group, Count& budget) {
    if (!group.pod.available()) return group.count;
    const Count count = std::clamp<Count>(budget, 0, group.count);
    budget -= count;
    return count;
  }

  void removeOldPods() {
    const Counts totals = state_.totals();
    Count budget = allowance_.unavailable - (totals.pods - totals.available);
    for (const std::size_t i : outdated()) {
      const Group group = state_.groups[i];
      change(i, {Pod(), spend(group, budget)}, Action::remove, group.pod, Wait::forAll);
    }
  }

  void startBesideOldPods() {
    Count budget = allowance_.surge;
    for (const Group& group : state_.groups) budget -= group.surge.exists() ? group.count : 0;
    for (const std::size_t i : outdated()) {
      const Group group = state_.groups[i];
      change(i, {group.pod, spend(group, budget), fresh()}, Action::create, fresh());
    }
  }

  const Workload& workload_;
  const Spec& spec_;
  State& state_;
  Allowance allowance_;
};

}  // namespace

bool syncDaemonSet(const Workload& workload) { return DaemonSetSync(workload).run(); }

}  // namespace preroll::model
