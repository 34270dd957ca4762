#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "targets/tree.h"

namespace preroll::targets {

/// A tree that a person wrote and that has a say in rendered output: values, a patch, a list of parameters.
struct Origin {
  const Node* root = nullptr;
  std::function<Location(const Node& node, Aim aim)> locate;
};

/// A field that is there.
Origin originIn(const Object& object, const Field& field);

/// The YAML in a string, such as a patch or a ConfigMap's values. Its root is null if it holds nothing, or does not
/// parse. `tree` has the file that the object comes from.
Origin originInText(const Object& object, const Field& field, std::string text, const Tree& tree);

/// The same for a file.
Origin originInFile(const Tree& tree, const std::string& path);

/// Where one of the origins gives the node that these steps lead to. An earlier origin wins among equally good ones.
/// Nothing if none has its value under its key, as a parameter's value, or as a telling part of it.
std::optional<Location> findInOrigins(std::span<const Origin> origins, std::span<const Node* const> steps, Aim aim);

/// Traces to the origins where they have a field's value, and else as `otherwise` says.
std::unique_ptr<SourceMap> makeOriginMap(std::vector<Origin> origins,
                                         std::function<Location(const Object&, const Field&, Aim)> otherwise);

}  // namespace preroll::targets
