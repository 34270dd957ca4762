#pragma once

#include <vector>

#include "appliers/step.h"
#include "manifest/arena.h"

// The server's record of which manager owns each field of a live object.
namespace preroll::appliers {

/// Whether that manager has an entry, by `Apply`, by `Update` or, if none is given, by either.
bool isManagedBy(const Object& object, std::string_view manager, std::string_view operation = {});

/// A field of the manifest to which another manager has given another value.
struct Conflict {
  Field field;
  std::string_view manager;
};

struct Takeover {
  Node remainder;  ///< The live object, less what only the applier owned and no longer names.
  std::vector<Conflict> conflicts;
};

/// What the record makes of applying `step.after` over `live`, which is `step.before` as stored.
Takeover takeOver(const Step& step, const Object& live, Arena& arena);

}  // namespace preroll::appliers
