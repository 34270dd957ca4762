#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "manifest/target.h"
#include "plan/planner.h"

namespace preroll::rules {

struct Run {
  const TargetChange& change;         ///< `before` has no objects in `lint`, or in `plan` without an old side.
  std::span<const plan::Pair> pairs;  ///< Of `change`, with `rejected` set.
  std::span<plan::Plan> plans;        ///< Empty in `lint`. A rule that finds a certain stall marks it here.
  const plan::Options& options;
};

/// The warnings about one target, or one change to it.
void check(const Run& run, Diagnostics& diagnostics);

}  // namespace preroll::rules
