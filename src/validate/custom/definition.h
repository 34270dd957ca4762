#pragma once

#include "validate/custom/conformer.h"

namespace preroll::validate {

/// The server's rules for a CustomResourceDefinition itself.
void checkDefinition(const Conformer::Context& context, Findings& findings);

/// Those for one version's `openAPIV3Schema`, which must be structural: it gives every field a type.
void checkDefinedSchema(const Field& root, const Conformer::Context& context, Findings& findings);

}  // namespace preroll::validate
