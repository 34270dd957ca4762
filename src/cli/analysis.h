#pragma once

#include <vector>

#include "cli/settings.h"
#include "validate/validate.h"

namespace preroll::cli {

struct Analysis {
  Diagnostics diagnostics;
  std::vector<plan::Plan> plans;
};

/// The server's verdict on one target, its plans if `command` is `plan`, and the warnings about both.
Analysis analyse(const TargetChange& change, Command command, const Settings& settings,
                 const validate::CustomSchemas& schemas);

}  // namespace preroll::cli
