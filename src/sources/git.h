#pragma once

#include <string>
#include <vector>

#include "sources/process.h"

namespace preroll::sources {

/// Runs git in one repository.
struct Git {
  std::string folder;
  std::vector<std::string> environment;

  Completed attempt(const std::vector<std::string>& arguments, const std::string& input = "/dev/null") const;
  /// The output, less its last line end. Throws Failure with git's complaint.
  std::string require(const std::vector<std::string>& arguments, const std::string& input = "/dev/null") const;

  /// Empty if there is no such commit.
  std::string commitNamed(const std::string& revision) const;
  bool isShallow() const { return require({"rev-parse", "--is-shallow-repository"}) == "true"; }
};

/// Writes those files of a commit that preroll or a renderer may read below `destination`, and leaves the repository
/// untouched. The rest stay out, since they may be huge or, in a partial clone, not fetched. `named` are files that
/// are wanted whatever they are called, from the repository's top.
void exportCommit(Git git, const std::string& commit, const std::string& destination,
                  const std::vector<std::string>& named);

}  // namespace preroll::sources
