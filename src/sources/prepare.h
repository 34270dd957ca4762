#pragma once

#include "manifest/reader.h"
#include "sources/input.h"

namespace preroll::sources {

/// Does to the objects what a GitOps controller does before it applies them: substitutes the variables that have
/// values, and stands in for what SOPS would decrypt. Positions stay those of the file.
void prepare(Manifest& manifest, const LoadOptions& options);

}  // namespace preroll::sources
