// The StatefulSet controller. A pod's name is its identity, so a pod is replaced only after it is gone, and there is
// no surge. A sync fills gaps from the lowest ordinal up, then removes surplus pods, and then updates from the top
// down.
//
// Modelled: OrderedReady and Parallel, RollingUpdate and OnDelete, partitions, a first ordinal, maxUnavailable behind
// its feature gate, the current and update revisions, and the history limit.
//
// Left out: volume claims, which are taken to bind at once, and their retention policy. No pod is ever Failed or
// Succeeded.
#include <algorithm>
#include <ranges>

#include "model/controller.h"

namespace preroll::model {
namespace {

/// Each phase says whether the sync may go on to the next.
class StatefulSetSync {
 public:
  explicit StatefulSetSync(const Workload& workload)
      : workload_(workload), spec_(workload.spec), state_(workload.state), end_(spec_.firstOrdinal + spec_.replicas) {}

  bool run() {
    const std::size_t before = workload_.events.size();
    promoteRevision(spec_, state_, true);
    if (!state_.currentTemplate) state_.currentTemplate = spec_.podTemplate;
    if (fill() && removeSurplus() && spec_.strategy == StrategyType::rollingUpdate) update();
    // The current revision is what pods below the partition come back with, so it moves only when all are updated.
    if (spec_.strategy == StrategyType::rollingUpdate && outcomeOf(spec_, state_) == Outcome::complete) {
      state_.currentTemplate = spec_.podTemplate;
    }
    state_.currentReplicas = state_.totalsOf(*state_.currentTemplate).pods;
    trimHistory();
    return workload_.events.size() > before;
  }

 private:
  void create(Count first, Count count, TemplateId podTemplate) {
    if (count <= 0) return;
    const Pod pod{podTemplate, Health::waiting};
    state_.assign(first, count, pod);
    workload_.record({.action = Action::create, .pod = pod, .count = count, .ordinal = first});
  }

  /// Removes the highest `count` of the span.
  void remove(const Span& span, Count count, Wait wait) {
    state_.assign(span.last() - count + 1, count, Pod());
    workload_.record({.action = Action::remove, .pod = span.pod, .count = count, .ordinal = span.last(), .wait = wait});
  }

  /// Missing pods below this ordinal come back with the template that they had before the update. Without a
  /// `rollingUpdate` block there is no partition, and the controller goes by its count of pods that are not updated.
  Count firstUpdatedOrdinal() const {
    if (spec_.strategy != StrategyType::rollingUpdate) return 0;
    return spec_.firstOrdinal + spec_.partition.value_or(state_.currentReplicas);
  }

  /// OrderedReady waits for any pod that is down, even an outdated one that the update would replace. That is why
  /// reverting a bad template does not heal the set until someone deletes the pod.
  bool fill() {
    for (const Span& span : spansOf(state_, spec_.firstOrdinal, end_)) {
      if (span.pod.health == Health::taken) return false;
      if (span.pod.health == Health::missing) {
        const Count count = spec_.parallel ? span.count : 1;
        const Count held = std::clamp<Count>(firstUpdatedOrdinal() - span.first, 0, count);
        create(span.first, held, *state_.currentTemplate);
        create(span.first + held, count - held, spec_.podTemplate);
      }
      if (!spec_.parallel && !span.pod.available()) return false;
    }
    return true;
  }

  bool removeSurplus() {
    std::vector<Span> surplus = spansOf(state_, 0, spec_.firstOrdinal);
    for (const Span& span : spansOf(state_, end_, endOfOrdinals(state_))) surplus.push_back(span);
    std::erase_if(surplus, [](const Span& span) { return !span.pod.exists(); });
    if (spec_.parallel || surplus.empty()) {
      for (const Span& span : std::views::reverse(surplus)) remove(span, span.count, Wait::no);
      return true;
    }
    // Available pods go one a sync with nothing in between, so those syncs are taken together. An unavailable pod
    // goes only if no lower one is unavailable.
    const Span& highest = surplus.back();
    if (highest.pod.available() || unavailableIn(surplus) == 1) remove(highest, highest.count, Wait::forEach);
    return false;
  }

  static Count unavailableIn(const std::vector<Span>& spans) {
    Count count = 0;
    for (const Span& span : spans) count += span.pod.available() ? 0 : span.count;
    return count;
  }

  /// Without the MaxUnavailableStatefulSet gate, only the pods above the next one to go can hold it back.
  void update() {
    Count budget = allowanceOf(spec_).unavailable;
    if (spec_.maxUnavailableGate) budget -= unavailableIn(spansOf(state_, spec_.firstOrdinal, end_));
    const std::vector<Span> spans = spansOf(state_, spec_.firstOrdinal + spec_.partition.value_or(0), end_);
    for (const Span& span : std::views::reverse(spans)) {
      if (budget <= 0) return;
      if (span.pod.podTemplate != spec_.podTemplate) {
        const Count count = std::min(budget, span.count);
        remove(span, count, Wait::forAll);
        budget -= count;
      } else if (!spec_.maxUnavailableGate && !span.pod.available()) {
        return;
      }
    }
  }

  /// Revisions in use do not count towards the limit, and a negative limit keeps everything.
  void trimHistory() {
    if (spec_.historyLimit < 0 || std::ssize(state_.revisions) <= spec_.historyLimit) return;
    const Count unused = std::ranges::count_if(
        state_.revisions, [&](const Revision& revision) { return !isInUse(spec_, state_, revision); });
    dropUnusedRevisions(spec_, state_, unused - spec_.historyLimit);
  }

  const Workload& workload_;
  const Spec& spec_;
  State& state_;
  Count end_;
};

}  // namespace

bool syncStatefulSet(const Workload& workload) { return StatefulSetSync(workload).run(); }

}  // namespace preroll::model
