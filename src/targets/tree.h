#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "manifest/reader.h"
#include "system/files.h"
#include "system/paths.h"

namespace preroll::targets {

struct Kustomization;

/// Where one side's files are. Paths are always spelled as the user would in the working tree.
struct Tree {
  std::string top;   ///< The real path of the repository, if this side is a copy of a revision.
  std::string copy;  ///< Where that copy is.
  /// A copy starts with the files that preroll and the renderers are known to read. This adds the rest of a folder.
  std::function<void(const std::string& path)> fillIn;
  /// For a folder that was put together from others, the user's file behind each of its own. May be null.
  std::shared_ptr<const std::map<std::string, std::string, std::less<>>> originals;

  /// What has been found out about its files, which do not change during a run. Copies share it.
  struct Memory {
    std::mutex mutex;
    std::unordered_map<std::string, std::string> realPaths;
    std::unordered_map<std::string, std::string> texts;
    std::unordered_map<std::string, Manifest> manifests;
    std::unordered_map<std::string, std::shared_ptr<const Kustomization>> kustomizations;  ///< By folder.
  };
  std::shared_ptr<Memory> memory = std::make_shared<Memory>();

  /// The user's name for a file.
  std::string shown(const std::string& path) const;
  /// Makes sure that all of a file or folder is on disk.
  void require(const std::string& path) const {
    if (fillIn) fillIn(path);
  }

  bool isCopy() const { return !copy.empty(); }
  std::string onDisk(const std::string& path) const;
  /// The same, absolute and with its links resolved.
  std::string real(const std::string& path) const;

  /// The text of a regular file; empty if there is none or it cannot be read. For files that only add detail.
  std::string textOf(const std::string& path) const;
  /// The documents of such a file.
  Manifest documentsOf(const std::string& path) const { return parseDocuments(shown(path), textOf(path)); }
  /// The same with its objects, parsed once for all who ask.
  const Manifest& manifestOf(const std::string& path) const;
};

/// The first document, or a missing field.
inline Field firstDocument(const Manifest& manifest) {
  return manifest.documents.empty() ? Field() : Field(*manifest.documents.front());
}

}  // namespace preroll::targets
