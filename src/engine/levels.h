#pragma once

#include "config/settings.h"

namespace preroll::engine {

/// The last step of a run, and the only one that knows which findings the user wants to see: drops those that are
/// ignored, off or, under --only-new, old, gives the rest their levels, and sorts them. No verdict, plan or gate
/// depends on it.
void applyLevels(const config::Settings& settings, Diagnostics& diagnostics);

}  // namespace preroll::engine
