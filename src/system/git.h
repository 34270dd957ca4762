#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "system/process.h"

namespace preroll {

/// The folder at or above an absolute path that holds `.git`; empty if there is none.
std::string repositoryAround(std::string_view path);

/// The path from the top of the repository around the working folder, or else of the one around the file. A path that
/// is in none stays as it is.
std::string pathInRepository(const std::string& path);

/// The path of a repository's `info/exclude`, found without running git.
std::string excludeFileOf(const std::string& top);

/// A file, link or submodule in a commit or in the index.
struct GitEntry {
  std::string path;  ///< From the repository's top.
  std::string id;
  bool isLink = false;
  bool isSubmodule = false;
  bool skipsWorktree = false;  ///< As everything outside a sparse checkout does.
  bool isAssumedUnchanged = false;
};

/// Paths from the repository's top.
struct WorkingChanges {
  std::vector<std::string> changed;  ///< With untracked files.
  std::vector<std::string> ignored;  ///< Files, and folders that are ignored whole.
};

/// Runs git in one repository.
struct Git {
  std::string folder;
  std::vector<std::string> environment;

  Completed attempt(const std::vector<std::string>& arguments, const std::string& input = "/dev/null") const;
  /// The output, less its last line end. Throws Failure with git's complaint.
  std::string require(const std::vector<std::string>& arguments, const std::string& input = "/dev/null") const;

  std::vector<GitEntry> entriesOf(const std::string& commit) const;
  std::vector<GitEntry> entriesOfIndex() const;
  /// How the working tree may differ from a commit. A file that was only touched does not.
  WorkingChanges changesSince(const std::string& commit) const;
  /// The content of each.
  std::vector<std::string> blobs(const std::vector<std::string>& ids) const;
  /// Those of the paths, which are relative to the working folder, that are ignored and not tracked.
  std::set<std::string> ignoredAmong(const std::vector<std::string>& paths) const;

  /// Empty if there is no such commit.
  std::string commitNamed(const std::string& revision) const;
  bool isShallow() const { return require({"rev-parse", "--is-shallow-repository"}) == "true"; }
};

}  // namespace preroll
