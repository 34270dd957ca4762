#pragma once

#include "plan/planner.h"

namespace preroll::scenario {

/// Plays a scenario file, which `read` reads like the manifests that it names. Gives no plan if `diagnostics` got an
/// error before the first step could run. `around` is what the cluster has already.
std::optional<plan::Plan> simulate(const std::string& path, std::string (*read)(const std::string& path),
                                   const plan::Options& options, Diagnostics& diagnostics,
                                   std::shared_ptr<const api::KnownCluster> around = nullptr);

}  // namespace preroll::scenario
