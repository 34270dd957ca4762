#pragma once

#include <vector>

#include "manifest/target.h"

namespace preroll::targets {

/// Follows objects whose file or folder has moved, or whose folder has become an environment or stopped being one: each
/// goes to the old side of the change in which it arrived. A side without a name is that of a target that is new or
/// gone.
void followMoves(std::vector<TargetChange>& changes);

}  // namespace preroll::targets
