#pragma once

#include <functional>

#include "targets/discovery/discovery.h"
#include "targets/options.h"
#include "targets/side.h"
#include "targets/tree.h"

namespace preroll::targets {

/// Gives the old side of a chart, of which the target has only its name, its place and its release; null if there is
/// none. Called from several threads.
using FindPast = std::function<const Target*(const Target& chart)>;

/// What is known of the old side while the new one is read.
struct Past {
  FindPast findChart;
  const Side* side = nullptr;  ///< Null unless it has been read already.
};

// Both throw Failure where they cannot do the job.

/// Reads the working tree: files, folders, or "-" for standard input. No paths means the declared targets, or else ".".
Side load(const std::vector<std::string>& paths, const LoadOptions& options);

/// Reads and renders what was found in either tree.
Side loadDiscovered(Discovery discovery, const Tree& tree, const LoadOptions& options, const Past& past = {});

}  // namespace preroll::targets
