#pragma once

#include "config/settings.h"

namespace preroll::engine {

/// Runs `lint`, `plan` or `simulate`. Throws Failure where it cannot do the job.
report::Report run(const config::Settings& settings);

}  // namespace preroll::engine
