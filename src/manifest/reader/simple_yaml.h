#pragma once

#include "manifest/reader/passage.h"
#include "manifest/reader/tree_builder.h"

namespace preroll {

/// Reads the YAML that nearly every manifest is written in, several times as fast as libyaml and without copying its
/// text: a map of block and flow collections, one-line scalars, and `|` and `>` blocks.
///
/// It never judges syntax. At an anchor, a tag, a wrapped scalar, a mistake or anything else it gives false, and the
/// document must be started again for parseYaml. Where it gives true, the tree and its positions are parseYaml's.
/// The passage must end in a line end, and outlive the tree.
bool parseSimpleYaml(const Passage& passage, TreeBuilder& builder);

}  // namespace preroll
