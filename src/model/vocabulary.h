#pragma once

#include <cstdint>

namespace preroll::model {

using Count = std::int64_t;

/// Above this many pods a plan has no steps, and a scenario is refused.
inline constexpr Count maxListedPods = 20'000;

enum class WorkloadKind { deployment, statefulSet, daemonSet, replicaSet };
enum class StrategyType { rollingUpdate, recreate, onDelete, none };
enum class Action { scale, create, remove, ready };
enum class Outcome { complete, stalled, paused, partial };

enum class Health {
  missing,
  taken,    ///< A pod that the StatefulSet no longer owns holds this ordinal's name.
  waiting,  ///< May become available.
  broken,   ///< Never will.
  available
};

/// The reason of a Deployment's Progressing condition.
enum class Progress { none, created, updated, complete, paused, resumed, timedOut };

struct Counts {
  Count available = 0;
  Count pods = 0;

  bool operator==(const Counts&) const = default;
};

struct Bounds {
  Count minAvailable = 0;
  Count maxPods = 0;

  static Bounds at(Counts counts) { return {counts.available, counts.pods}; }
  void include(Counts counts) {
    if (counts.available < minAvailable) minAvailable = counts.available;
    if (counts.pods > maxPods) maxPods = counts.pods;
  }
  bool operator==(const Bounds&) const = default;
};

/// A number of pods, or a percentage of some total. Both the value and the total fit in 32 bits.
struct Budget {
  Count value = 0;
  bool percent = false;

  Count roundedUp(Count total) const { return percent ? (value * total + 99) / 100 : value; }
  Count roundedDown(Count total) const { return percent ? value * total / 100 : value; }
};

}  // namespace preroll::model
