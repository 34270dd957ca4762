#pragma once

#include <string>
#include <string_view>

#include "manifest/reader.h"

namespace preroll::sources {

/// An open file descriptor, closed with this object.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  ~Descriptor() { reset(); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }
  void reset(int number = -1);

 private:
  int number_;
};

/// Where one side's files are. Paths are always spelled as the user would in the working tree.
struct Tree {
  std::string top;   ///< The real path of the repository, if this side is a copy of a revision.
  std::string copy;  ///< Where that copy is.

  bool isCopy() const { return !copy.empty(); }
  std::string onDisk(const std::string& path) const;

  /// The text of a regular file; empty if there is none or it cannot be read. For files that only add detail.
  std::string textOf(const std::string& path) const;
  /// The documents of such a file.
  Manifest documentsOf(const std::string& path) const { return parseDocuments(path, textOf(path)); }
};

/// What the last system call's errno means.
std::string systemError();

void writeFile(const std::string& path, std::string_view text);

/// The first document, or a missing field.
inline Field firstDocument(const Manifest& manifest) {
  return manifest.documents.empty() ? Field() : Field(*manifest.documents.front());
}

}  // namespace preroll::sources
