#pragma once

#include <vector>

#include "manifest/target.h"
#include "validate/custom_schemas.h"

namespace preroll::engine {

/// Works out what a change to one delivered target does to the others of its cluster. A target is deleted with the
/// object that defines it, an object that moves between two targets keeps its past, and a Namespace or a ConfigMap
/// bears on every target. Warns of a move that may lose the object.
void relateTargets(std::vector<TargetChange>& changes, const validate::CustomSchemas& givenSchemas,
                   Diagnostics& diagnostics);

}  // namespace preroll::engine
