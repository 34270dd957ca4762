#pragma once

#include "engine/sides.h"

namespace preroll::engine {

/// Reports each delivered target that has a part which could not be followed, and whose inputs have changed. Also
/// notes the files that have changed and that no root applies.
void reportUnknowns(const config::Settings& settings, Sides& sides);

}  // namespace preroll::engine
