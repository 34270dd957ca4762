#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/options.h"

namespace preroll::cli {

struct CommandLine {
  config::Command command = config::Command::lint;
  std::vector<std::string> arguments;
  std::vector<config::GivenFlag> flags;  ///< Not yet applied; of a repeated one, the last comes last.
  bool reference = false;                ///< For `explain`.
  std::optional<std::string> answer;     ///< The text that --help or --version asks for.
};

/// Throws Failure for an unknown flag or command, a bad value, or a missing argument.
CommandLine parseCommandLine(int argc, const char* const* argv);

}  // namespace preroll::cli
