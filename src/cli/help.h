#pragma once

#include <span>
#include <string>
#include <string_view>

#include "config/settings.h"

namespace preroll::cli {

struct CommandSpec {
  config::Command command;
  std::string_view name;
  std::string_view arguments;  ///< As the usage line shows them.
  std::size_t fewestArguments;
  std::size_t mostArguments;
  std::string_view summary;
  std::string_view details;
};

std::span<const CommandSpec> allCommands();

// CLI11's own help differs between its versions, and the manual shows ours.

std::string generalHelp();
std::string commandHelp(const CommandSpec& command);

}  // namespace preroll::cli
