#pragma once

#include "targets/gitops/request.h"

namespace preroll::targets::gitops {

/// Helm's output as a HelmRelease's `postRenderers` and `commonMetadata` leave it. Throws Failure.
Manifest postRender(Manifest rendered, const Request& request);

}  // namespace preroll::targets::gitops
