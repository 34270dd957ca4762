#pragma once

#include <memory>
#include <string>
#include <vector>

#include "diagnostics/diagnostic.h"
#include "manifest/arena.h"
#include "manifest/object.h"

namespace preroll {

/// A parsed file or render. It owns all that its nodes and objects point to, and may be moved.
struct Manifest {
  std::unique_ptr<Source> source;
  std::vector<Arena> arenas;
  std::vector<const Node*> documents;  ///< Those that parse and are not empty.
  std::vector<Object> objects;         ///< With lists flattened.
  Diagnostics diagnostics;
  bool broken = false;  ///< Some of the text does not parse, or is past a limit.

  /// Whether some document has `apiVersion` or `kind`: going by the text, if it does not parse.
  bool looksLikeKubernetes() const;
};

/// Reads YAML or JSON as kubectl does, into documents only: for scenarios, kustomizations and schemas. Never throws
/// on bad input. `name` is what findings call the file, and `firstLine` the line of it at which `bytes` start.
Manifest parseDocuments(std::string name, std::string bytes, KeySpelling keys = KeySpelling::kubectl,
                        std::uint32_t firstLine = 1);

/// parseDocuments, then the objects in those documents. A document that is no object gets an error.
Manifest parseManifest(std::string name, std::string bytes, std::uint32_t firstLine = 1);

/// Adds the objects of one document of `manifest`, or the errors that say why it holds none.
void collectObjects(const Node& document, Manifest& manifest);

/// The same for each of its documents.
void collectAllObjects(Manifest& manifest);

}  // namespace preroll
