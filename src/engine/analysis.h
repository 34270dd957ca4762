#pragma once

#include "config/settings.h"
#include "validate/custom_schemas.h"

namespace preroll::engine {

struct Analysis {
  Diagnostics diagnostics;
  std::vector<plan::Plan> plans;
};

/// The server's verdict on one target, its plans if the command is `plan`, and the warnings and gates about both.
Analysis analyse(const TargetChange& change, const config::Settings& settings, const validate::CustomSchemas& schemas);

}  // namespace preroll::engine
