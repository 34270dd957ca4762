#pragma once

#include "admission/admitter.h"
#include "engine/requests.h"

namespace preroll::engine {

/// Takes the requests that passed validation through admission, and marks those that it refuses. Findings about
/// objects that are to be deleted go to `ofDeleted`.
void admit(const Target& after, std::span<const appliers::Step> steps, bool hasOldSide,
           const admission::Admitter& admitter, const validate::CustomSchemas& schemas, Answers& answers,
           Diagnostics& ofDeleted);

}  // namespace preroll::engine
