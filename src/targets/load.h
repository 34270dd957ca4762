#pragma once

#include "targets/side.h"
#include "targets/tree.h"

namespace preroll::targets {

/// `load` for either side. In a copy of a revision, a path that is not there holds nothing.
Side loadTree(const Tree& tree, const std::vector<std::string>& paths, const LoadOptions& options);

}  // namespace preroll::targets
