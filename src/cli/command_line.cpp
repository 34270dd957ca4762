#include "cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "cli/commands.h"
#include "cli/flag_words.h"
#include "engine/version.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cli {
namespace {

const CommandSpec& commandNamed(std::string_view word) {
  std::vector<std::string_view> names;
  for (const CommandSpec& command : commands) {
    if (command.name == word) return command;
    names.emplace_back(command.name);
  }
  throw Failure(fmt::format("there is no command {}{}\nsee preroll --help", quote(word), didYouMean(word, names)));
}

std::string generalHelp() {
  CLI::App app("Tells whether Kubernetes will accept a change, and what it will do to running pods.", "preroll");
  app.set_version_flag("--version", std::string(engine::version), "Print the version");
  app.require_subcommand(1);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  for (const CommandSpec& command : commands) app.add_subcommand(command.name, command.summary)->group("Commands");
  app.footer(
      "Examples:\n"
      "  preroll lint\n"
      "  preroll plan new.yaml --from old.yaml\n"
      "  preroll plan --base main\n\n"
      "Exit status: 0 passed, 1 a finding at or above --fail-on, 2 the job could not be done.");
  return app.help();
}

const char* heading(config::Group group) {
  switch (group) {
    case config::Group::oldSide:
      return "The old side (one of --from, --base and --live)";
    case config::Group::cluster:
      return "The cluster";
    case config::Group::charts:
      return "Charts";
    case config::Group::gates:
      return "Gates";
    case config::Group::input:
      return "Input";
    case config::Group::findings:
      return "Findings";
    case config::Group::output:
      return "Output";
    case config::Group::general:
      break;
  }
  return "Options";
}

/// The flags and arguments of one command. It is no subcommand to CLI11, which would end one at `--`.
class CommandParser {
 public:
  explicit CommandParser(const CommandSpec& command)
      : command_(command), app_(command.summary, fmt::format("preroll {}", command.name)) {
    result_.command = command.command;
    // CLI11 splits a list's item "[a,b]" in two, so it takes only the first argument, and the others remain.
    app_.allow_extras();
    if (command.arguments == Arguments::none) return;
    firstArgument_ = app_.add_option(command.argumentName)->description(command.argumentHelp);
    firstArgument_->required(command.arguments == Arguments::one);
    if (command.command == config::Command::explain) {
      app_.add_flag_callback(
              "--reference", [this] { result_.reference = true; }, "Print every rule as Markdown")
          ->excludes(firstArgument_);
    }
  }

  CommandLine parse(std::span<const char* const> typed) {
    std::vector<std::string> words = separateValues(command_.command, typed);
    // CLI11 compares each option that it is given with all before it, so it is given only those that it will need.
    for (const config::Option& option : config::allOptions()) {
      if (std::ranges::any_of(words, [&](const std::string& word) { return mayName(word, option); })) add(option);
    }
    std::ranges::reverse(words);
    try {
      app_.parse(words);
    } catch (const CLI::CallForHelp&) {
      return {.answer = CommandParser(command_).help()};
    }
    takeArguments();
    return std::move(result_);
  }

 private:
  static bool mayName(std::string_view word, const config::Option& option) {
    return word.starts_with("--") ? word.substr(2).starts_with(option.flag)
                                  : !option.shortFlag().empty() && word.starts_with(option.shortFlag());
  }

  std::string help() {
    for (const config::Option& option : config::allOptions()) add(option);
    app_.get_formatter()->column_width(34);
    return app_.footer(command_.footer)->help();
  }

  void add(const config::Option& option) {
    if (!option.isFor(command_.command)) return;
    const std::string flag =
        fmt::format("{}{}--{}", option.shortFlag(), option.shortFlag().empty() ? "" : ",", option.flag);
    CLI::Option* added = option.needsValue()                     ? app_.add_option(flag)
                         : option.shape == config::Shape::toggle ? app_.add_flag(flag)
                                                                 : app_.add_flag(flag + "{0}");
    added->description(std::string(option.help))
        ->group(heading(option.group))
        ->type_name(std::string(option.valueName));
    added->take_all()->check([this, &option](const std::string& value) -> std::string {
      try {
        option.apply(checked_, value);
      } catch (const Failure& failure) {
        return failure.what();
      }
      result_.flags.push_back({&option, value});
      return "";
    });
  }

  /// What CLI11 did not take are the further arguments, and any unknown flag.
  void takeArguments() {
    if (firstArgument_ != nullptr) result_.arguments = firstArgument_->results();
    bool flagsEnded = false;
    for (const std::string& word : app_.remaining()) {
      if (flagsEnded || word == "-" || !word.starts_with('-')) {
        result_.arguments.push_back(word);
      } else if (word == "--") {
        flagsEnded = true;
      } else {
        refuseFlag(std::string_view(word).substr(0, word.find('=')));
      }
    }
    if (command_.arguments == Arguments::none && !result_.arguments.empty())
      throw Failure(fmt::format("{} takes no argument", command_.name));
    if (command_.arguments != Arguments::any && result_.arguments.size() > 1)
      throw Failure(fmt::format("{} takes only one {}", command_.name, command_.argumentName));
  }

  [[noreturn]] void refuseFlag(std::string_view typed) const {
    std::vector<std::string_view> flags;
    for (const config::Option& option : config::allOptions()) {
      if (option.isFor(command_.command)) flags.push_back(option.flag);
    }
    const auto near = closest(typed.substr(std::min(typed.find_first_not_of('-'), typed.size())), flags);
    throw Failure(fmt::format("{} has no flag {}{}", command_.name, typed,
                              near ? fmt::format("; did you mean --{}?", *near) : ""));
  }

  const CommandSpec& command_;
  CLI::App app_;
  CLI::Option* firstArgument_ = nullptr;
  config::Settings checked_;  ///< Takes each value on trial, since the configuration has not been read yet.
  CommandLine result_;
};

}  // namespace

CommandLine parseCommandLine(int argc, const char* const* argv) {
  if (argc < 2) throw Failure("a command is needed: lint, plan, simulate, snapshot or explain\nsee preroll --help");
  const std::string_view first = argv[1];
  if (isAmong(first, {"--help", "-h", "help"})) return {.answer = generalHelp()};
  if (first == "--version") return {.answer = fmt::format("preroll {}\n", engine::version)};

  const CommandSpec& command = commandNamed(first);
  try {
    return CommandParser(command).parse({argv + 2, argv + argc});
  } catch (const std::runtime_error& error) {
    throw Failure(fmt::format("{}\nsee preroll {} --help", error.what(), command.name));
  }
}

}  // namespace preroll::cli
