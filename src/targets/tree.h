#pragma once

#include <string>

#include "manifest/reader.h"
#include "system/files.h"
#include "system/paths.h"

namespace preroll::targets {

/// Where one side's files are. Paths are always spelled as the user would in the working tree.
struct Tree {
  std::string top;   ///< The real path of the repository, if this side is a copy of a revision.
  std::string copy;  ///< Where that copy is.

  bool isCopy() const { return !copy.empty(); }
  std::string onDisk(const std::string& path) const;

  /// The text of a regular file; empty if there is none or it cannot be read. For files that only add detail.
  std::string textOf(const std::string& path) const { return textIfReadable(onDisk(path)); }
  /// The documents of such a file.
  Manifest documentsOf(const std::string& path) const { return parseDocuments(path, textOf(path)); }
};

/// The first document, or a missing field.
inline Field firstDocument(const Manifest& manifest) {
  return manifest.documents.empty() ? Field() : Field(*manifest.documents.front());
}

}  // namespace preroll::targets
