#pragma once

#include <string>

#include "plan/plan.h"
#include "report/report.h"

namespace preroll::report {

/// The plans of a `plan` or `simulate` run as text: what changes in full, and the rest summed up.
std::string plansAsText(const Report& report, const Style& style);

/// One plan as a JSON object.
std::string planAsJson(const plan::Plan& plan);

/// "Replaces all 4 pods. At least 3 stay available; at most 5 run at once." Not escaped.
std::string verdictOf(const plan::Plan& plan);

/// The table of steps with its availability chart, folded unless the style says otherwise.
std::string stepsAsText(const plan::Plan& plan, const Style& style);

}  // namespace preroll::report
