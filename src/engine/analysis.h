#pragma once

#include "cluster/surroundings.h"
#include "config/settings.h"
#include "validate/custom_schemas.h"

namespace preroll::engine {

struct Analysis {
  Diagnostics diagnostics;
  std::vector<plan::Plan> plans;
  std::vector<plan::ObjectChange> changes;
};

/// The server's verdict on one target, its plans if the command is `plan`, and the warnings and gates about both.
/// `schemas` are all that hold for the target, and `givenSchemas` those that the cluster is said to have already.
Analysis analyse(const TargetChange& change, const cluster::Surroundings& surroundings,
                 const config::Settings& settings, const validate::CustomSchemas& schemas,
                 const validate::CustomSchemas& givenSchemas);

}  // namespace preroll::engine
