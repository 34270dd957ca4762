#pragma once

#include "engine/analysis.h"
#include "engine/sides.h"

namespace preroll::engine {

/// Marks the findings that the old side has too. Under --only-new, it also drops the failures and refusals that are
/// old. `analyses` has one for each of the sides' changes. A finding is known by its rule, object and field, so it is
/// not new for having moved.
void markOldFindings(const config::Settings& settings, const validate::CustomSchemas& givenSchemas, Sides& sides,
                     std::vector<Analysis>& analyses);

}  // namespace preroll::engine
