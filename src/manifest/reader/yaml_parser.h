#pragma once

#include "manifest/reader/passage.h"
#include "manifest/reader/tree_builder.h"

namespace preroll {

/// Feeds the passage's first document to `builder`, and warns there of any text after it. Throws a Remark if it does
/// not parse.
void parseYaml(const Passage& passage, TreeBuilder& builder);

}  // namespace preroll
