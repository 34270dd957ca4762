#pragma once

#include "sources/files.h"
#include "sources/input.h"

namespace preroll::sources {

/// `load` for either side. In a copy of a revision, a path that is not there holds nothing.
Input loadTree(const Tree& tree, const std::vector<std::string>& paths, const LoadOptions& options);

}  // namespace preroll::sources
