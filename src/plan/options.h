#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "api/server.h"
#include "cluster/workload.h"
#include "plan/plan.h"

namespace preroll::plan {

/// "3" or "75%".
std::optional<Budget> parseBudget(std::string_view text);

/// "90s", "5m", "1h30m", or a number of seconds.
std::optional<std::chrono::seconds> parseDuration(std::string_view text);

struct Gates {
  std::optional<Budget> minAvailable;
  std::optional<Budget> maxPods;
  std::optional<std::chrono::seconds> maxDuration;

  bool any() const { return minAvailable || maxPods || maxDuration; }
};

struct Options {
  api::Server server;
  std::optional<std::int64_t> replicas;
  std::optional<std::int64_t> nodes;
  std::optional<std::chrono::seconds> startup;
  std::optional<std::int64_t> undo;  ///< Roll back to this revision; 0 is the previous one.
  bool hasOldSide = true;            ///< If not, plans tell what any template change would do.

  cluster::Sizes sizes() const { return {replicas, nodes}; }
};

}  // namespace preroll::plan
