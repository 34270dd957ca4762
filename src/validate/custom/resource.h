#pragma once

#include "validate/custom/conformer.h"

namespace preroll::validate {

/// Checks an object that is no served built-in kind against its schema, or says why it cannot. Gives whether the
/// kind may exist in the cluster.
bool checkCustomResource(const Conformer::Context& context, Findings& findings);

}  // namespace preroll::validate
