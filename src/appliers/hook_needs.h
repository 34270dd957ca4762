#pragma once

#include "appliers/applier.h"

namespace preroll::appliers {

/// Objects to each hook whose pod needs something that the same target makes only later. The applier waits for the
/// hook, so that never comes.
void checkHookNeeds(std::span<Step> steps, const Situation& situation);

}  // namespace preroll::appliers
