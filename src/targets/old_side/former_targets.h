#pragma once

#include <optional>
#include <vector>

#include "targets/options.h"

namespace preroll::targets {

/// An old configuration's targets, matched with today's.
struct FormerTargets {
  std::vector<std::optional<TargetSpec>> matched;  ///< One for each of today's; nothing where it was not declared.
  std::vector<TargetSpec> dropped;
};

/// A target is known by its name. One that was renamed is known by its path and, where several share that, its values.
FormerTargets matchTargets(std::vector<TargetSpec> former, const std::vector<TargetSpec>& current);

}  // namespace preroll::targets
