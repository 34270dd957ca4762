#pragma once

#include <string>

#include "targets/options.h"

namespace preroll::targets {

/// What helm makes of one template, which must give YAML, with those values. Throws Failure with helm's complaint.
std::string evaluateWithHelm(const std::string& text, const std::string& values, const LoadOptions& options);

}  // namespace preroll::targets
