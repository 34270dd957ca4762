#pragma once

#include "engine/sides.h"

namespace preroll::engine {

/// Adds an `unplanned-change` for each gap in either side that may hide a change to pods, and keeps the workloads in
/// it from being called new or gone.
void reportGaps(const config::Settings& settings, Sides& sides);

}  // namespace preroll::engine
