#pragma once

#include <vector>

#include "api/stored.h"
#include "cluster/view.h"
#include "plan/plan.h"

namespace preroll::plan {

/// Differences in an entry's object, as a report shows them.
std::vector<Cause> causesOf(std::vector<api::Difference> differences, const cluster::Entry& entry);

/// Where an object stands, without an excerpt.
Location locationOf(const Object& manifest);

}  // namespace preroll::plan
