#pragma once

#include <string>
#include <vector>

#include "cli/settings.h"

namespace preroll::cli {

/// A report, with the inputs that its plans point into.
struct Result {
  sources::Input before;
  sources::Input after;
  std::vector<TargetChange> changes;
  report::Report report;
};

/// Runs `lint`, `plan` or `simulate`. Throws Failure where it cannot do the job.
Result execute(Command command, const std::vector<std::string>& arguments, const Settings& settings);

}  // namespace preroll::cli
