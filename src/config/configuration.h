#pragma once

#include <optional>
#include <string>

#include "config/settings.h"

namespace preroll::config {

/// The nearest .preroll.yaml at or above the working folder, as a relative path.
std::optional<std::string> findConfiguration();

/// The settings in a configuration whose file is at `path`. Throws Failure with the position of each mistake.
Settings parseConfiguration(const std::string& path, std::string bytes);

/// `settings` with `flags` applied in order. Throws Failure for a bad value.
Settings withFlags(Settings settings, std::vector<GivenFlag> flags);

/// The settings of a run: the file that --config names, or else the nearest, with the flags laid over it.
Settings settingsFor(Command command, std::vector<std::string> paths, std::vector<GivenFlag> flags);

}  // namespace preroll::config
