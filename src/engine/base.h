#pragma once

#include "engine/sides.h"
#include "targets/discovery/discovery.h"

namespace preroll::engine {

/// Reads the new side, with `sides.before` for its past.
void loadNewSide(const config::Settings& settings, const targets::Tree& tree, targets::Discovery discovery,
                 Sides& sides);

/// Reads both sides of a plan against a revision. Under --only-new, it renders only what the change can reach.
void loadAgainstRevision(config::Settings& settings, const targets::Tree& tree, const targets::Discovery& discovery,
                         targets::Revision& revision, Sides& sides);

}  // namespace preroll::engine
