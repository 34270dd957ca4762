#pragma once

#include "api/schema.h"
#include "manifest/findings.h"

namespace preroll::validate {

/// An object that the structure check is inside, and those around it.
struct Enclosing {
  const Node& value;
  const api::Shape& shape;
  const Enclosing* outer;
};

/// Reports a member that `here` cannot have, with its likeliest cause: a newer version's field, a misspelling, or
/// the right name at the wrong depth.
void reportUnknownField(const Node& member, const Enclosing& here, const api::Server& server, Findings& findings);

}  // namespace preroll::validate
