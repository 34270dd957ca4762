#pragma once

#include "config/settings.h"
#include "targets/old_side/revision.h"
#include "targets/side.h"
#include "validate/custom_schemas.h"

namespace preroll::engine {

/// What a run compares.
struct Sides {
  targets::Side before;
  targets::Side after;
  std::vector<TargetChange> changes;  ///< They point into both sides. Without an old side, `before` is empty in each.
  Diagnostics diagnostics;            ///< About the old side, and about changes that could not be followed.
  std::vector<std::string> remarks;   ///< Settings that had no effect.
  bool isUntouched = false;           ///< No target reads a file that has changed, so neither side was read.
};

/// Temporary files that findings may point into, and that must go before the program ends.
struct Scaffolding {
  std::optional<targets::Revision> revision;
  std::optional<TemporaryFolder> pipedValues;
};

/// Reads and renders the old side, if there is one, and then the new side, and pairs their targets. With --live, it
/// first adds to the settings what the cluster says of itself.
void loadSides(config::Settings& settings, const validate::CustomSchemas& givenSchemas, Sides& sides,
               Scaffolding& scaffolding);

bool hasObjects(const targets::Side& side);

}  // namespace preroll::engine
