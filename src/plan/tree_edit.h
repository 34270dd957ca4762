#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "manifest/arena.h"
#include "manifest/object.h"

namespace preroll::plan {

using KeyPath = std::initializer_list<std::string_view>;

/// A copy of `tree` with `value` at the path, or with nothing there. Maps on the way are made as needed, and the keys
/// must outlive the result.
Node withValue(const Field& tree, KeyPath path, const std::optional<Node>& value, Arena& arena);

/// The same for an object.
Object withValue(const Object& object, KeyPath path, const std::optional<Node>& value, Arena& arena);

/// A string that the arena owns.
Node stringNode(std::string_view text, Arena& arena);

}  // namespace preroll::plan
