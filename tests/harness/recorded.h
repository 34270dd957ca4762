#pragma once

#include <set>
#include <string>

#include "manifest/field.h"

namespace preroll::testing {

/// Findings as recordings spell them: the rule, then the field if there is one.
using RulesAndFields = std::set<std::string>;

std::string ruleAndField(std::string_view rule, std::string_view field);

RulesAndFields expectedFindings(const Field& recording, std::string_view key = "findings");

/// Whether some finding is at, above or below one of the `fields` that the server named, if it named any. Indexes and
/// keys do not count, since the server often leaves them out.
bool pointsWhereServerDoes(const RulesAndFields& findings, const Field& recording);

}  // namespace preroll::testing
