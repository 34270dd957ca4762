#pragma once

#include <vector>

#include "system/git.h"
#include "targets/discovery/scope.h"
#include "targets/side.h"
#include "targets/tree.h"

namespace preroll::targets {

// Changes that git knows of, in files that preroll reads on neither side.

/// Takes what is outside a sparse checkout from the base revision's `entries`, since it is not gone. Gives a gap for
/// each such file that has changed, and for each submodule that is not checked out and is pinned to another commit.
std::vector<Gap> leaveOutWhatIsNotCheckedOut(const Git& git, const Scope& scope, std::vector<GitEntry>& entries);

/// A gap for each manifest that has changed, and that is tracked although git's patterns ignore it.
std::vector<Gap> changesInIgnoredFiles(const Side& before, const Tree& tree, const Scope& scope);

}  // namespace preroll::targets
