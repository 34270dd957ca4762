#pragma once

#include "targets/discovery/discovery.h"
#include "targets/options.h"
#include "targets/side.h"
#include "targets/tree.h"

namespace preroll::targets {

// Both throw Failure where they cannot do the job.

/// Reads the working tree: files, folders, or "-" for standard input. No paths means the declared targets, or else ".".
Side load(const std::vector<std::string>& paths, const LoadOptions& options);

/// Reads and renders what was found in either tree.
Side loadDiscovered(Discovery discovery, const Tree& tree, const LoadOptions& options);

}  // namespace preroll::targets
