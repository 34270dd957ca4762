#pragma once

#include "config/settings.h"

namespace preroll::engine {

/// Runs `lint`, `plan` or `simulate`. Throws Failure where it cannot do the job.
report::Report run(config::Settings settings);

}  // namespace preroll::engine
