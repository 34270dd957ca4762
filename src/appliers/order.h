#pragma once

#include "appliers/applier.h"

namespace preroll::appliers {

/// Objects to the first step that needs a Namespace, a ServiceAccount or a class which the same apply makes only
/// later. Hooks' other needs are in hook_needs.h.
void checkOrder(std::span<Step> steps, const Situation& situation);

}  // namespace preroll::appliers
