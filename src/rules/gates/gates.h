#pragma once

#include "manifest/object.h"
#include "plan/options.h"

namespace preroll::rules {

/// Reports an error, at the field to change, for each gate that the plan breaks.
void checkGates(const Object& manifest, const plan::Plan& plan, const plan::Gates& gates, Diagnostics& diagnostics);

}  // namespace preroll::rules
