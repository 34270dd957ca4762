#pragma once

#include <string>
#include <string_view>

namespace preroll::cli {

/// A line for each rule.
std::string listRules();

/// One rule with its examples. Throws Failure if there is none of that id.
std::string explainRule(std::string_view id);

/// docs/rules.md.
std::string ruleReference();

}  // namespace preroll::cli
