#pragma once

#include <string>
#include <vector>

#include "system/process.h"

namespace preroll {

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

}  // namespace preroll
