#pragma once

#include <span>
#include <vector>

#include "model/run.h"

namespace preroll::model {

/// The end of a rollout in the stated order, with bounds that are tight over every order of readiness.
Run forecast(const Spec& spec, const State& start, const Constraints& constraints = {});

/// Seconds that each pod takes.
struct Pace {
  Count toAvailable = 0;
  Count toTerminate = 0;
};

/// A rollout in which every pod keeps the same pace. Results saturate.
class Timeline {
 public:
  Timeline(const Spec& spec, const State& start, Pace pace, const Constraints& constraints = {});

  /// Until the controller has nothing left to do.
  Count seconds() const;
  /// Until the last deleted pod is gone as well.
  Count secondsUntilGone() const;

  /// Sums over pods, terminating ones included, of a weight for each template.
  struct Load {
    Count steady = 0;  ///< The greater of before and after.
    Count peak = 0;
  };
  Load load(std::span<const Count> weights) const;

 private:
  Sample at(Count round) const;

  Pace pace_;
  std::vector<Sample> samples_;
  Count waits_;
};

}  // namespace preroll::model
