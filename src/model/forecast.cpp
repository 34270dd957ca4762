#include "model/forecast.h"

#include <algorithm>
#include <limits>

namespace preroll::model {
namespace {

Count saturated(__int128 value) {
  return static_cast<Count>(std::min<__int128>(value, std::numeric_limits<Count>::max()));
}

/// The pods started by one sample, less those that were leaving by another.
Count weigh(const Sample& started, const Sample& gone, std::span<const Count> weights) {
  __int128 sum = 0;
  for (std::size_t i = 0; i < started.started.size(); ++i) {
    sum += static_cast<__int128>(started.started[i] - gone.leaving[i]) * weights[i];
  }
  return saturated(sum);
}

}  // namespace

// A pod that becomes available early never lets a controller go further below its floor or above its ceiling, so the
// extremes come when it settles between any two pods. Which pod is next matters only to a StatefulSet.
Run forecast(const Spec& spec, const State& start, const Constraints& constraints) {
  Run run = runPodByPod(spec, start, constraints, Order::stated);
  if (spec.kind == WorkloadKind::statefulSet) {
    const Bounds other = runPodByPod(spec, start, constraints, Order::highestOrdinal).bounds;
    run.bounds.include({other.minAvailable, other.maxPods});
  }
  return run;
}

Timeline::Timeline(const Spec& spec, const State& start, Pace pace, const Constraints& constraints)
    : pace_(pace), waits_(runInWaves(spec, start, constraints, samples_).waits) {}

Count Timeline::seconds() const {
  return saturated(static_cast<__int128>(samples_.back().round) * pace_.toAvailable +
                   static_cast<__int128>(waits_) * pace_.toTerminate);
}

Count Timeline::secondsUntilGone() const {
  const Sample& last = samples_.back();
  if (last.leaving == samples_.front().leaving) return seconds();
  const Count lastDeletion = std::ranges::find(samples_, last.leaving, &Sample::leaving)->round;
  const __int128 gone = static_cast<__int128>(lastDeletion) * pace_.toAvailable + pace_.toTerminate;
  return std::max(seconds(), saturated(gone));
}

Sample Timeline::at(Count round) const {
  if (round <= samples_.front().round) return samples_.front();
  if (round >= samples_.back().round) return samples_.back();
  const auto next = std::ranges::upper_bound(samples_, round, {}, &Sample::round);
  Sample sample = *std::prev(next);
  const Count gap = next->round - sample.round;
  for (std::size_t i = 0; i < sample.started.size(); ++i) {
    sample.started[i] += (next->started[i] - sample.started[i]) / gap * (round - sample.round);
    sample.leaving[i] += (next->leaving[i] - sample.leaving[i]) / gap * (round - sample.round);
  }
  return sample;
}

Timeline::Load Timeline::load(std::span<const Count> weights) const {
  // The rounds for which a deleted pod is still there.
  Count lingering = pace_.toTerminate == 0 ? 0 : samples_.back().round + 1;
  if (pace_.toAvailable > 0) lingering = (pace_.toTerminate + pace_.toAvailable - 1) / pace_.toAvailable;
  Load load;
  load.steady =
      std::max(weigh(samples_.front(), samples_.front(), weights), weigh(samples_.back(), samples_.back(), weights));
  load.peak = load.steady;
  // The load is linear except where either end of that window meets a sample.
  for (const Sample& sample : samples_) {
    load.peak = std::max({load.peak, weigh(sample, at(sample.round - lingering), weights),
                          weigh(at(sample.round + lingering), sample, weights)});
  }
  return load;
}

}  // namespace preroll::model
