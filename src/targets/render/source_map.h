#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "targets/tree.h"

namespace preroll::targets {

/// `files` are all that the kustomization reads, its own first.
std::unique_ptr<SourceMap> makeKustomizeSourceMap(const Tree& tree, std::vector<std::string> files);

/// The nodes below an object's root that lead to a field, or as near to it as anything is written.
std::vector<const Node*> stepsTo(const Object& object, const Field& field);

/// How far the same steps lead in another tree.
struct Reach {
  const Node* node = nullptr;
  std::size_t steps = 0;
};

/// A list's items are matched by their name, else by their value, else by their place.
Reach follow(const Node& from, const Node& parent, std::span<const Node* const> steps);

/// A value as a line has it, without the quotes around it. Escapes stay as they are.
std::string_view unquoted(std::string_view value);

/// The position of the character that starts at `offset` in a line.
Position positionIn(std::string_view line, std::size_t lineIndex, std::size_t offset);

}  // namespace preroll::targets
