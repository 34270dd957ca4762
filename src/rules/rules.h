#pragma once

#include <span>

#include "admission/pods.h"
#include "cluster/view.h"
#include "plan/options.h"

namespace preroll::rules {

/// The warnings about one target, or one change to it. `plans` has a place for each entry of `after`, which is null
/// where there is no plan.
void check(const cluster::View& before, const cluster::View& after, const admission::Pods& pods,
           std::span<const plan::Plan* const> plans, const plan::Options& options, Diagnostics& diagnostics);

}  // namespace preroll::rules
