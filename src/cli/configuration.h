#pragma once

#include <optional>
#include <string>

#include "cli/settings.h"

namespace preroll::cli {

/// The nearest .preroll.yaml at or above the working folder, as a relative path.
std::optional<std::string> findConfiguration();

/// The settings in a configuration whose file is at `path`. Throws Failure with the position of each mistake.
Settings parseConfiguration(const std::string& path, std::string bytes);

}  // namespace preroll::cli
