#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "manifest/delivery.h"
#include "targets/render/origins.h"
#include "targets/tree.h"

namespace preroll::targets {

/// What Flux or Argo CD adds to a kustomization.
struct OverlayOrigins {
  std::vector<Origin> edits;               ///< Patches, images and the like.
  std::map<std::string, Input> variables;  ///< Where each is given its value, unless that is secret.
  std::optional<Object> owner;             ///< The object that says so.
};

/// `files` are all that the kustomization reads, its own first.
std::unique_ptr<SourceMap> makeKustomizeSourceMap(const Tree& tree, std::vector<std::string> files,
                                                  OverlayOrigins origins = {});

/// The place of a node among values. Any other value there may be a Secret's, so the excerpt stays only if its line
/// holds this one alone.
Location withoutNeighbours(Location location, const Node& node);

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
