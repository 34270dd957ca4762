#pragma once

#include "targets/render/render.h"

namespace preroll::targets {

/// Throws LeftOut for an overlay with Flux's Kustomizations, if no changed file is among its own or among all that
/// those may come to read. The outline is then that of the whole cluster. Does nothing without a Selection, or where
/// the text leaves open where they lead.
void requireCluster(const RenderJob& job, const Tree& tree, const LoadOptions& options);

}  // namespace preroll::targets
