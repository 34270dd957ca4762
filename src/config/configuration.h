#pragma once

#include <optional>
#include <string>

#include "config/settings.h"

namespace preroll::config {

/// The nearest .preroll.yaml at or above the working folder, as a relative path. Throws Failure if a .preroll.yml is
/// nearer.
std::optional<std::string> findConfiguration();

/// The settings in a configuration whose file is at `path`. Throws Failure with the position of each mistake.
Settings parseConfiguration(const std::string& path, std::string bytes);

/// `settings` with `flags` applied in order. The command line has checked their values.
Settings withFlags(Settings settings, std::vector<GivenFlag> flags);

/// The settings of a run: the file that the last --config names, or else the nearest, with the flags laid over it.
Settings settingsFor(Command command, std::vector<std::string> paths, std::vector<GivenFlag> flags);

}  // namespace preroll::config
