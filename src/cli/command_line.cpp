#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/version.h"
#include "support/failure.h"

namespace preroll::cli {
namespace {

struct CommandHelp {
  Command command;
  const char* name;
  const char* summary;
  const char* argument;
  const char* argumentHelp;
  int fewest;
  int most;  ///< -1 for any number.
  const char* examples;
};

constexpr const char* pathsHelp = "Files, folders, or - for standard input; by default .";

constexpr CommandHelp commands[] = {
    {Command::lint, "lint", "Tell whether the cluster will accept the manifests", "PATH", pathsHelp, 0, -1,
     "Examples:\n"
     "  preroll lint\n"
     "  preroll lint deploy/ --kubernetes-version 1.33\n"
     "  helm template shop ./chart | preroll lint -"},
    {Command::plan, "plan", "Lint, and tell what applying the manifests does to running pods", "PATH", pathsHelp, 0, -1,
     "Examples:\n"
     "  preroll plan new.yaml --from old.yaml\n"
     "  preroll plan --base main --min-available 75%\n"
     "  preroll plan web.yaml --live --context prod\n"
     "  preroll plan --from state.yaml --undo=3"},
    {Command::simulate, "simulate", "Play a sequence of applies, scales, pauses, undos and failures", "SCENARIO",
     "A scenario file, or - for standard input", 1, 1, "Examples:\n  preroll simulate scenario.yaml"},
    {Command::explain, "explain", "Describe one rule with its examples, or list the rules", "RULE", "A rule's id", 0, 1,
     "Examples:\n  preroll explain\n  preroll explain selector-mismatch"},
    {Command::completion, "completion", "Print a shell's completion script", "SHELL", "bash, zsh or fish", 1, 1,
     "Examples:\n  source <(preroll completion bash)"},
};

void addOption(CLI::App& app, const Option& option, CommandLine& result) {
  const std::string flag = (option.flag == "namespace" ? "-n,--" : "--") + std::string(option.flag);
  const std::string help(option.help);
  CLI::Option* added = nullptr;
  if (option.shape == Shape::toggle || option.shape == Shape::optionalValue) {
    added = app.add_flag(option.shape == Shape::toggle ? flag : flag + "{0}", help);
  } else {
    added = app.add_option(flag, CLI::callback_t(), help)->type_name(std::string(option.valueName));
  }
  added->take_all()->each([&result, &option](const std::string& value) { result.flags.push_back({&option, value}); });
}

void addCommand(CLI::App& app, const CommandHelp& help, CommandLine& result) {
  CLI::App* command = app.add_subcommand(help.name, help.summary);
  command->footer(help.examples);
  // Only the command that is used pays for setting up its options.
  command->preparse_callback([command, &help, &result](std::size_t /*arguments*/) {
    result.command = help.command;
    command->add_option(help.argument, CLI::callback_t(), help.argumentHelp)
        ->type_name("")
        ->expected(1, help.most)
        ->allow_extra_args(help.most < 0)
        ->required(help.fewest > 0)
        ->each([&result](const std::string& value) { result.arguments.push_back(value); });
    for (const Option& option : allOptions()) {
      if (option.isFor(help.command)) addOption(*command, option, result);
    }
    if (help.command == Command::explain) {
      command->add_flag_callback("--reference", [&result] { result.reference = true; }, "Print every rule as Markdown");
    }
  });
}

}  // namespace

CommandLine parseCommandLine(int argc, const char* const* argv) {
  CommandLine result;
  CLI::App app("Tells whether Kubernetes will accept a change, and what it will do to running pods.", "preroll");
  app.set_version_flag("--version", "preroll " + std::string(version));
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(34);
  for (const CommandHelp& help : commands) addCommand(app, help, result);
  app.footer(
      "Examples:\n"
      "  preroll lint\n"
      "  preroll plan new.yaml --from old.yaml\n"
      "  preroll plan --base main\n\n"
      "Exit status: 0 passed, 1 a finding at or above --fail-on, 2 the job could not be done.");
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    result.answer = app.help();
  } catch (const CLI::CallForVersion& request) {
    result.answer = std::string(request.what()) + '\n';
  } catch (const CLI::ParseError& error) {
    const std::string command = app.get_subcommands().empty() ? "" : ' ' + app.get_subcommands()[0]->get_name();
    throw Failure(std::string(error.what()) + "\nsee preroll" + command + " --help");
  }
  if (!result.answer && app.get_subcommands().empty()) {
    throw Failure("a command is needed: lint, plan, simulate or explain\nsee preroll --help");
  }
  return result;
}

}  // namespace preroll::cli
