#pragma once

#include "config/settings.h"
#include "targets/side.h"

namespace preroll::engine {

/// What a run compares.
struct Sides {
  targets::Side before;
  targets::Side after;
  std::vector<TargetChange> changes;  ///< They point into both sides. Without an old side, `before` is empty in each.
  Diagnostics diagnostics;            ///< About the old side, and about changes that could not be followed.
};

/// Reads and renders the new side and the old one, if there is one, and pairs their targets.
Sides loadSides(const config::Settings& settings);

bool hasObjects(const targets::Side& side);

}  // namespace preroll::engine
