#pragma once

#include "system/git.h"
#include "targets/discovery/scope.h"
#include "targets/side.h"
#include "targets/tree.h"

namespace preroll::targets {

/// Whether the new side has a workload that the old one did not have in the same file.
bool hasArrivals(const Side& before, const Side& after);

/// Fills `before.departed` with what has left the base revision outside `scope`: the objects that plain files have
/// lost, and the overlays and charts that are gone. `options` declares the targets that only the old configuration had.
void addDeparted(const Git& git, const std::string& commit, const Tree& tree, const Scope& scope, LoadOptions options,
                 Side& before);

}  // namespace preroll::targets
