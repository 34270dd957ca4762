#pragma once

#include "manifest/reader.h"
#include "manifest/variables.h"

namespace preroll::targets {

/// Whether an object tells Flux to leave its variables alone.
bool refusesSubstitution(const Field& root);

/// Does to the objects what a GitOps controller does before it applies them: substitutes the variables that have
/// values, and stands in for what SOPS would decrypt. Positions stay those of the file.
void substitute(Manifest& manifest, const Variables& variables);

}  // namespace preroll::targets
