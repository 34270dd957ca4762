#pragma once

#include "system/git.h"

namespace preroll::targets {

/// Writes those files of a commit that preroll or a renderer may read below `destination`, and leaves the repository
/// untouched. The rest stay out, since they may be huge or, in a partial clone, not fetched. `named` are files that
/// are wanted whatever they are called, from the repository's top.
void exportCommit(Git git, const std::string& commit, const std::string& destination,
                  const std::vector<std::string>& named);

}  // namespace preroll::targets
