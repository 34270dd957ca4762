#pragma once

#include "system/git.h"
#include "targets/gap.h"
#include "targets/tree.h"

namespace preroll::targets {

/// The tree for a copy of the commit in the folder `copy`. Its `fillIn` writes from `entries`.
Tree treeOfCommit(const Git& git, const std::string& commit, std::vector<GitEntry> entries, const std::string& copy);

/// Writes those of a commit's `entries` that preroll or a renderer may read into the tree's copy, and leaves the
/// repository untouched. The rest stay out, since they may be huge or, in a partial clone, not fetched. `named` are the
/// real paths of files that are wanted whatever they are called. What cannot be had is added to `gaps`.
void exportCommit(const Git& git, const std::string& commit, const std::vector<GitEntry>& entries, const Tree& tree,
                  const std::vector<std::string>& named, std::vector<Gap>& gaps);

/// Whether a file that has no history may be taken for the same on both sides: values may, and workloads may not.
bool mayStandInForOldSelf(const std::string& path);

}  // namespace preroll::targets
