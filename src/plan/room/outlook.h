#pragma once

#include "plan/room/room.h"

namespace preroll::plan {

/// What the nodes mean for a rollout. Both are absent if it completes on them whatever is chosen.
struct Outlook {
  std::optional<model::Path> certainStall = std::nullopt;  ///< The way that leaves the fewest pods available.
  std::optional<PossibleStall> possibleStall = std::nullopt;
};

/// The room must have a placement.
Outlook outlookOf(const Room& room);

/// The stall at the end of a path, with its step.
Stall stallAfter(const model::Path& path, const Room& room);

}  // namespace preroll::plan
