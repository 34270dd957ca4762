#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plan/plan.h"
#include "report/report.h"

// What the renderers of plans share.
namespace preroll::report {

/// The names in JSON, and the API's own for strategies and conditions.
std::string_view nameOf(plan::ChangeKind change);
std::string_view nameOf(plan::Outcome outcome);
std::string_view nameOf(plan::Action action);
std::string_view nameOf(plan::StrategyType type);
std::string_view nameOf(plan::Progress reason);
/// "True", "False" or "Unknown".
std::string_view statusOf(plan::Progress reason);

/// "250m CPU and 1Gi memory"; empty if both are 0.
std::string requestsAsText(plan::Count milliCpu, plan::Count memoryBytes);

/// Indented, with left-aligned columns. Cells are escaped here.
std::string tableAsText(const std::vector<std::vector<std::string>>& rows, const Style& style);

/// Some of a plan's steps, numbered from 1.
std::string stepTable(const plan::Plan& plan, std::span<const plan::Step> steps, const Style& style);

/// Each step of a scenario with the tables after it.
std::string scenesAsText(const plan::Plan& plan, const Style& style);

}  // namespace preroll::report
