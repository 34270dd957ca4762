#pragma once

#include <span>
#include <string>
#include <vector>

#include "config/options.h"

namespace preroll::cli {

/// CLI11 takes any next word as a flag's value, even after `--flag=`, so an unset shell variable would make it swallow
/// a gate. This gives each value a word of its own, and throws Failure where a value is missing or holds a flag.
std::vector<std::string> separateValues(config::Command command, std::span<const char* const> typed);

}  // namespace preroll::cli
