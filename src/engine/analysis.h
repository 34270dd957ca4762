#pragma once

#include <vector>

#include "config/settings.h"
#include "validate/validate.h"

namespace preroll::engine {

struct Analysis {
  Diagnostics diagnostics;
  std::vector<plan::Plan> plans;
};

/// The server's verdict on one target, its plans if `command` is `plan`, and the warnings about both.
Analysis analyse(const TargetChange& change, config::Command command, const config::Settings& settings,
                 const validate::CustomSchemas& schemas);

}  // namespace preroll::engine
