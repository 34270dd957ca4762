#pragma once

#include "plan/room/room.h"

namespace preroll::plan {

/// Tries the edits that people make for a stall, and gives the least that makes the rollout complete whatever the
/// scheduler chooses. An edit of the workload comes before one of the cluster, unless it takes all pods down.
std::optional<Fix> smallestFix(const Room& room, const Stall& stall);

}  // namespace preroll::plan
