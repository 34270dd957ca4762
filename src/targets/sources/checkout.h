#pragma once

#include <string>
#include <vector>

#include "support/failure.h"
#include "targets/sources/glob.h"
#include "targets/tree.h"

namespace preroll::targets {

/// Something that a target needs is not on this disk, or is of a kind that preroll does not follow. That is no fault.
class Unavailable : public Failure {
 public:
  /// `reason` follows "because".
  Unavailable(const std::string& reason, const char* remedy) : Failure(reason), help(remedy) {}

  const char* help;
};

/// The files of a repository or an artifact. Whoever wrote the paths into it may not be trusted, so nothing that lies
/// outside `top` is read, and no link that leads out of it is followed.
struct Checkout {
  Tree tree;
  std::string top;
  bool isPinned = false;  ///< It is some other revision than the side that is being read.
  bool isAsAsked = true;  ///< If not, the revision that was asked for is not there, and the files on disk stand in.

  bool holds(const std::string& path) const;
  /// Throws Failure unless it holds the path.
  void confine(const std::string& path) const;
  /// A path seen from one of its folders, or from the top if it starts with a slash. Throws as `confine` does.
  std::string resolve(const std::string& folder, std::string_view path) const;
  /// The path from the top to one that it holds.
  std::string below(const std::string& path) const;

  /// Every file at or below the path that git does not ignore, in order of name.
  std::vector<std::string> filesIn(const std::string& path) const;
  /// Those of all its files whose path from the top matches a glob, each as such a path.
  std::vector<std::string> filesLike(const Glob& glob) const;
};

}  // namespace preroll::targets
