#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/server.h"
#include "manifest/reader.h"
#include "manifest/target.h"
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
};

/// An object before and after a change. One side may be null.
struct Pair {
  const Object* before = nullptr;
  const Object* after = nullptr;
  bool rejected = false;  ///< The server would refuse it; the caller sets this.
};

/// Pairs by group, kind, namespace and name: the new side's objects in order, then those that are gone.
std::vector<Pair> pairObjects(const TargetChange& change);

/// A plan for each workload among `pairs`. Refusals, such as an undo to an unknown revision, go to `diagnostics`.
std::vector<Plan> planChange(const TargetChange& change, std::span<const Pair> pairs, const Options& options,
                             Diagnostics& diagnostics);

/// Reports an error, at the field to change, for each gate that the plan breaks.
void checkGates(const Plan& plan, const Gates& gates, Diagnostics& diagnostics);

}  // namespace preroll::plan
