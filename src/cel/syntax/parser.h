#pragma once

#include "cel/syntax/expression.h"
#include "manifest/arena.h"

namespace preroll::cel {

/// The tree points into the text and the arena. Throws Fault.
Expression parse(std::string_view text, Arena& arena);

}  // namespace preroll::cel
