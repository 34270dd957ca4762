#pragma once

#include <optional>
#include <string_view>

#include "manifest/reader/passage.h"
#include "manifest/reader/tree_builder.h"

namespace preroll {

/// Feeds the JSON value that `text` starts with to `builder`, and moves `text` and `position` past it. If it is not
/// JSON, leaves both and gives the error. Throws a Remark past a limit.
/// The text must outlive the tree.
std::optional<Remark> parseJson(std::string_view& text, Position& position, TreeBuilder& builder);

}  // namespace preroll
