#pragma once

#include <string>

#include "cel/values/evaluation.h"

// Values that are read in place from a manifest's tree.
namespace preroll::cel {

/// `schema` is a CRD's, and may be null. It makes doubles, durations, timestamps and bytes of some scalars. Text that
/// another tool is still to fill in is unknown.
Value valueOf(const Node& node, const Node* schema, Evaluation& evaluation, bool isWatched = false);

/// The key that a property's name in a rule stands for: `max__dash__size` is `max-size`.
std::string unescapedProperty(std::string_view name);

}  // namespace preroll::cel
