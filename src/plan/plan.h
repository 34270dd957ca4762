#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diagnostics/diagnostic.h"

namespace preroll {
struct Object;
}

namespace preroll::plan {

enum class Change { create, rollout, scale, none, remove, rejected };
enum class Outcome { complete, stalled, paused, partial };
enum class Action { scale, create, remove, ready };
enum class WorkloadKind { deployment, statefulSet, daemonSet, replicaSet };
enum class StrategyType { rollingUpdate, recreate, onDelete, none };

struct Counts {
  std::int64_t available = 0;
  std::int64_t pods = 0;
};

struct Step {
  Action action = Action::scale;
  std::int64_t revision = 0;
  std::int64_t from = 0;  ///< With `to`, a ReplicaSet's size in a scale step.
  std::int64_t to = 0;
  std::optional<std::int64_t> ordinal;
  Counts totals;  ///< After the step.
};

struct Bounds {
  std::int64_t minAvailable = 0;
  std::int64_t maxPods = 0;
};

/// A field of the template that differs.
struct Cause {
  std::string field;
  std::string label;
  std::optional<std::string> from;
  std::optional<std::string> to;
};

struct Strategy {
  StrategyType type = StrategyType::rollingUpdate;
  std::int64_t maxSurge = 0;  ///< In pods, as the controller resolves them.
  std::int64_t maxUnavailable = 0;
};

/// What one change does to one workload.
struct Plan {
  std::string target;
  Location location;
  ObjectName object;
  WorkloadKind kind = WorkloadKind::deployment;
  const Object* before = nullptr;  ///< The two sides in the TargetChange that was planned, where they exist.
  const Object* after = nullptr;

  Change change = Change::none;
  Outcome outcome = Outcome::complete;
  std::int64_t replicasBefore = 0;  ///< Nodes, for a DaemonSet.
  std::int64_t replicas = 0;
  Strategy strategy;
  std::vector<std::string> assumptions;
  std::vector<Cause> causes;
  std::vector<Step> steps;
  Bounds bounds;
  Counts ifNewPodsFail;
  Counts final;
  std::vector<std::int64_t> history;
};

}  // namespace preroll::plan
