#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "targets/discovery/patterns.h"
#include "targets/options.h"

namespace preroll::targets {

/// What a run was asked to look at: its paths, or else the declared targets, or else the working folder. Paths are
/// given as the user would spell them.
class Scope {
 public:
  Scope(const std::vector<std::string>& paths, const LoadOptions& options);

  /// Whether the path is at or below one that was asked for. A `Chart.yaml` or a kustomization stands for its folder.
  bool reaches(std::string_view path) const;
  bool excludes(std::string_view path, bool isFolder) const { return exclude_.covers(absolute(path), isFolder); }
  /// The index of the innermost declared target that the path is or lies in.
  std::optional<std::size_t> declaredAround(std::string_view path) const;

  const Patterns& exclude() const { return exclude_; }
  std::string absolute(std::string_view path) const;

 private:
  std::string workingFolder_;
  Patterns exclude_;
  std::set<std::string, std::less<>> askedFor_;
  std::map<std::string, std::size_t, std::less<>> declared_;
};

}  // namespace preroll::targets
