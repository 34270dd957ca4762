// The Deployment controller. It never touches a pod: it keeps a ReplicaSet for each template, and moves their sizes.
//
// Modelled: rolling updates, Recreate, scaling (in proportion, during a rollout), pausing, revision numbers, the
// history limit, and the reason of the Progressing condition.
//
// Left out: hash collisions between templates, the adoption of stray ReplicaSets, and the progress deadline, which
// needs a clock and is the caller's. The ReplicaSet controller is taken to keep up, so a ReplicaSet has as many pods as
// its size after every write.
#include <algorithm>
#include <cstdlib>

#include "model/controller.h"

namespace preroll::model {
namespace {

class DeploymentSync {
 public:
  explicit DeploymentSync(const Workload& workload)
      : workload_(workload), spec_(workload.spec), state_(workload.state), allowance_(allowanceOf(spec_)) {}

  bool run() {
    for (const Revision& set : state_.revisions) matchPods(set);
    newest_ = promoteRevision(spec_, state_, false);
    notePause();
    // A sync either scales or rolls. So a change of both replicas and template first scales the old version.
    if (spec_.paused || replicasChanged()) {
      scale();
      if (spec_.paused) trimHistory();
      state_.progressed = state_.progressed && !spec_.paused;
      return wrote_;
    }
    if (spec_.strategy == StrategyType::recreate) {
      recreate();
    } else {
      roll();
    }
    noteProgress();
    return wrote_;
  }

 private:
  Count ceiling() const { return spec_.replicas + allowance_.surge; }
  Count availableIn(const Revision& set) const { return state_.totalsOf(set.podTemplate).available; }

  /// The ReplicaSets that have pods, oldest first.
  std::vector<Revision*> active(const Revision* except = nullptr) const {
    std::vector<Revision*> sets;
    for (Revision& set : state_.revisions) {
      if (set.size > 0 && &set != except) sets.push_back(&set);
    }
    return sets;
  }

  void matchPods(const Revision& set) {
    Count surplus = state_.totalsOf(set.podTemplate).pods - set.size;
    if (surplus < 0) {
      state_.groups.push_back({{set.podTemplate, Health::waiting}, -surplus});
      state_.tidy(spec_.kind);
    }
    while (surplus > 0) surplus -= takeVictims(state_, set.podTemplate, surplus).count;
  }

  /// The controller's only memory of the last size is a pair of annotations on each ReplicaSet.
  void stamp(Revision& set) {
    wrote_ = wrote_ || set.desiredReplicas != spec_.replicas || set.maxReplicas != ceiling();
    set.desiredReplicas = spec_.replicas;
    set.maxReplicas = ceiling();
  }

  /// An unchanged size is not written, and so keeps its stamp.
  void resize(Revision& set, Count size, Wait wait = Wait::no) {
    const Count from = set.size;
    if (size == from) return;
    set.size = size;
    stamp(set);
    matchPods(set);
    wrote_ = true;
    if ((size > from) == (&set == newest_)) state_.progressed = true;
    workload_.record(
        {.pod = {set.podTemplate}, .count = std::abs(size - from), .wait = wait, .from = from, .to = size});
  }

  bool replicasChanged() const {
    return std::ranges::any_of(state_.revisions, [&](const Revision& set) {
      return set.size > 0 && set.desiredReplicas.value_or(spec_.replicas) != spec_.replicas;
    });
  }

  /// A lone ReplicaSet takes the whole size. So does the newest, once it is full and available. Only a rolling update
  /// shares the size out.
  void scale() {
    std::vector<Revision*> sets = active();
    if (sets.empty() && !state_.revisions.empty())
      sets.push_back(newest_ != nullptr ? newest_ : &state_.revisions.back());
    if (sets.empty()) return;
    if (sets.size() == 1) {
      resize(*sets.front(), spec_.replicas);
    } else if (newest_ != nullptr && newest_->size == spec_.replicas && newest_->desiredReplicas == spec_.replicas &&
               availableIn(*newest_) == spec_.replicas) {
      std::ranges::reverse(sets);
      for (Revision* set : sets) {
        if (set != newest_) resize(*set, 0);
      }
    } else if (spec_.strategy == StrategyType::rollingUpdate) {
      scaleInProportion(std::move(sets));
    }
  }

  /// The size that keeps a ReplicaSet's share of the ceiling, to the nearest pod.
  Count fairSize(const Revision& set, Count total) const {
    if (spec_.replicas == 0) return 0;
    const Count formerCeiling = set.maxReplicas > 0 ? set.maxReplicas : total;
    const __int128 doubled = static_cast<__int128>(set.size) * ceiling() * 2 / formerCeiling;
    return static_cast<Count>(std::min<__int128>((doubled + 1) / 2, Count{1} << 40));
  }

  /// Spreads the change over all versions, so that scaling does not push a bad rollout further. The total goes to the
  /// ceiling, surge included. The largest ReplicaSet is served first, and takes what rounding leaves. Among equals the
  /// newer grows first, and the older shrinks first.
  void scaleInProportion(std::vector<Revision*> sets) {
    const Count total = state_.totals().pods;
    const Count change = (spec_.replicas > 0 ? ceiling() : 0) - total;
    if (change > 0) std::ranges::reverse(sets);
    std::ranges::stable_sort(sets, [](const Revision* a, const Revision* b) { return a->size > b->size; });
    std::vector<Count> sizes;
    Count rest = change;
    for (const Revision* set : sets) {
      const Count wish = rest == 0 ? 0 : fairSize(*set, total) - set->size;
      const Count share = change > 0 ? std::min(wish, rest) : std::max(wish, rest);
      sizes.push_back(set->size + share);
      rest -= share;
    }
    sizes.front() = std::max<Count>(0, sizes.front() + rest);
    for (std::size_t i = 0; i < sets.size(); ++i) {
      resize(*sets[i], sizes[i]);
      stamp(*sets[i]);
    }
  }

  void createNewest() {
    newest_ = promoteRevision(spec_, state_, true);
    stamp(*newest_);
    state_.progress = Progress::created;
  }

  Count roomyNewSize() const {
    return std::min(spec_.replicas, newest_->size + std::max<Count>(0, ceiling() - state_.totals().pods));
  }

  /// Growing the new ReplicaSet ends the sync. Creating it does not, so the first step can go up and down at once.
  void roll() {
    if (newest_ == nullptr) {
      createNewest();
      resize(*newest_, roomyNewSize());
    } else if (roomyNewSize() != newest_->size) {
      resize(*newest_, roomyNewSize());
      return;
    }
    const Count floor = spec_.replicas - allowance_.unavailable;
    // New pods that are not available yet use up the allowance. That is what stops a bad version from spreading.
    Count spare = state_.totals().pods - floor - (newest_->size - availableIn(*newest_));
    if (spare <= 0) return;
    // Old pods that are down go first, since losing them costs no availability. Then the oldest versions shrink.
    const std::vector<Revision*> old = active(newest_);
    for (Revision* set : old) {
      const Count unhealthy = std::min(spare, set->size - availableIn(*set));
      resize(*set, set->size - unhealthy);
      spare -= unhealthy;
    }
    spare = std::max<Count>(0, state_.totals().available - floor);
    for (Revision* set : old) {
      const Count leaving = std::min(spare, set->size);
      resize(*set, set->size - leaving);
      spare -= leaving;
    }
  }

  /// The new ReplicaSet is not even made until the last old pod has terminated.
  void recreate() {
    const std::vector<Revision*> old = active(newest_);
    for (Revision* set : old) resize(*set, 0, Wait::forAll);
    if (!old.empty()) return;
    if (newest_ == nullptr) createNewest();
    resize(*newest_, spec_.replicas);
  }

  /// Only the lowest revisions are candidates: one that still has pods is spared, and no other goes in its place.
  void trimHistory() {
    std::vector<Count> old;
    for (const Revision& set : state_.revisions) {
      if (&set != newest_) old.push_back(set.number);
    }
    const Count excess = std::ssize(old) - spec_.historyLimit;
    if (excess <= 0 || spec_.historyLimit < 0) return;
    std::ranges::sort(old);
    const Count highest = old[static_cast<std::size_t>(excess - 1)];
    std::erase_if(state_.revisions, [&](const Revision& set) {
      return set.podTemplate != spec_.podTemplate && set.number <= highest && set.size == 0;
    });
    newest_ = state_.find(spec_.podTemplate);
  }

  /// Pausing does not hide a deadline that has passed.
  void notePause() {
    if (state_.progress == Progress::timedOut) return;
    if (spec_.paused) {
      state_.progress = Progress::paused;
    } else if (state_.progress == Progress::paused) {
      state_.progress = Progress::resumed;
    }
  }

  /// History is trimmed only at the end of a rollout, so a stalled one keeps every revision. Scaling a finished
  /// Deployment is no new rollout, and leaves the condition as it is.
  void noteProgress() {
    const bool allUpdated = state_.totals().pods == state_.totalsOf(spec_.podTemplate).pods;
    if (newest_ != nullptr && outcomeOf(spec_, state_) == Outcome::complete) {
      state_.progress = Progress::complete;
      trimHistory();
    } else if (state_.progressed && !(state_.progress == Progress::complete && allUpdated)) {
      state_.progress = Progress::updated;
    }
    state_.progressed = false;
  }

  const Workload& workload_;
  const Spec& spec_;
  State& state_;
  Allowance allowance_;
  Revision* newest_ = nullptr;  ///< The ReplicaSet of the spec's template.
  bool wrote_ = false;
};

}  // namespace

bool syncDeployment(const Workload& workload) { return DeploymentSync(workload).run(); }

}  // namespace preroll::model
