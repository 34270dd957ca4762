#pragma once

#include <span>

#include "targets/load.h"

namespace preroll::targets {

/// Renders the overlays and charts in parallel, and adds each as a target, or says why it did not render.
void renderAll(std::span<const RenderJob> jobs, const Tree& tree, const LoadOptions& options, const FindPast& findPast,
               Side& side);

}  // namespace preroll::targets
