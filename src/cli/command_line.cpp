#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/help.h"
#include "engine/version.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cli {
namespace {

Failure misuse(const CommandSpec& command, std::string_view message) {
  return Failure(fmt::format("{}\nsee preroll {} --help", message, command.name));
}

const CommandSpec& commandNamed(std::string_view word) {
  std::vector<std::string_view> names;
  for (const CommandSpec& command : allCommands()) {
    if (command.name == word) return command;
    names.push_back(command.name);
  }
  throw Failure(fmt::format("there is no command {}{}\nsee preroll --help", quote(word), didYouMean(word, names)));
}

void addOption(CLI::App& app, const config::Option& option, CommandLine& result) {
  const std::string flag = (option.flag == "namespace" ? "-n,--" : "--") + std::string(option.flag);
  CLI::Option* added = option.shape == config::Shape::toggle          ? app.add_flag(flag)
                       : option.shape == config::Shape::optionalValue ? app.add_flag(flag + "{0}")
                                                                      : app.add_option(flag);
  added->take_all()->each([&result, &option](const std::string& value) { result.flags.push_back({&option, value}); });
}

/// What CLI11 did not take: the arguments, and any unknown flag.
void takeArguments(const std::vector<std::string>& words, const CommandSpec& command, CommandLine& result) {
  bool flagsEnded = false;
  for (const std::string& word : words) {
    if (flagsEnded || word == "-" || !word.starts_with('-')) {
      result.arguments.push_back(word);
    } else if (word == "--") {
      flagsEnded = true;
    } else {
      std::vector<std::string_view> flags;
      for (const config::Option& option : config::allOptions()) {
        if (option.isFor(command.command)) flags.push_back(option.flag);
      }
      const std::string typed = word.substr(0, word.find('='));
      const auto near =
          closest(std::string_view(typed).substr(std::min(typed.find_first_not_of('-'), typed.size())), flags);
      throw misuse(command, fmt::format("{} has no flag {}{}", command.name, typed,
                                        near ? fmt::format("; did you mean --{}?", *near) : ""));
    }
  }
  if (result.arguments.size() < command.fewestArguments || result.arguments.size() > command.mostArguments) {
    throw misuse(command, fmt::format("the usage is: preroll {} {}", command.name, command.arguments));
  }
}

}  // namespace

CommandLine parseCommandLine(int argc, const char* const* argv) {
  if (argc < 2) throw Failure("a command is needed: lint, plan, simulate or explain\nsee preroll --help");
  const std::string_view first = argv[1];
  if (first == "--help" || first == "-h" || first == "help") return {.answer = generalHelp()};
  if (first == "--version") return {.answer = fmt::format("preroll {}\n", engine::version)};

  const CommandSpec& command = commandNamed(first);
  CommandLine result{.command = command.command};
  CLI::App app;
  app.allow_extras();
  for (const config::Option& option : config::allOptions()) {
    if (option.isFor(command.command)) addOption(app, option, result);
  }
  if (command.command == config::Command::explain)
    app.add_flag_callback("--reference", [&result] { result.reference = true; });
  try {
    app.parse(argc - 1, argv + 1);
  } catch (const CLI::CallForHelp&) {
    return {.answer = commandHelp(command)};
  } catch (const CLI::ParseError& error) {
    throw misuse(command, error.what());
  }
  takeArguments(app.remaining(), command, result);
  return result;
}

}  // namespace preroll::cli
