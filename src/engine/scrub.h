#pragma once

#include <set>
#include <string>

#include "report/report.h"

namespace preroll::engine {

/// Takes values that Flux has copied out of Secrets from wherever a report still has them, such as an object's name.
void scrub(report::Report& report, const std::set<std::string>& secrets);

}  // namespace preroll::engine
