#include "cli/help.h"

#include <cstdint>

#include "config/options.h"
#include "support/format.h"

namespace preroll::cli {
namespace {

constexpr CommandSpec commands[] = {
    {config::Command::lint, "lint", "[PATH...]", 0, SIZE_MAX, "Tell whether the cluster will accept the manifests",
     "A path is a file, a folder, or - for standard input; the default is the working folder.\n\n"
     "Examples:\n"
     "  preroll lint\n"
     "  preroll lint deploy/ --kubernetes-version 1.33\n"
     "  helm template shop ./chart | preroll lint -\n"},
    {config::Command::plan, "plan", "[PATH...]", 0, SIZE_MAX,
     "Lint, and tell what applying the manifests does to running pods",
     "With no old side, it tells what any template change would do.\n\n"
     "Examples:\n"
     "  preroll plan new.yaml --from old.yaml\n"
     "  preroll plan --base main --min-available 75%\n"
     "  preroll plan web.yaml --live --context prod\n"
     "  preroll plan --from state.yaml --undo=1\n"},
    {config::Command::simulate, "simulate", "SCENARIO", 1, 1,
     "Play a sequence of applies, scales, pauses, undos and failures", "Examples:\n  preroll simulate scenario.yaml\n"},
    {config::Command::explain, "explain", "[RULE]", 0, 1, "Describe one rule with its examples, or list the rules",
     "Examples:\n  preroll explain\n  preroll explain selector-mismatch\n  preroll explain --reference > rules.md\n"},
    {config::Command::completion, "completion", "SHELL", 1, 1, "Print the completion script for bash, zsh or fish",
     "Examples:\n  source <(preroll completion bash)\n"},
};

std::string row(std::string_view term, std::string_view meaning) {
  constexpr std::size_t width = 30;
  if (term.size() > width) return fmt::format("  {}\n  {:{}}  {}\n", term, "", width, meaning);
  return fmt::format("  {:{}}  {}\n", term, width, meaning);
}

std::string usageOf(const config::Option& option) {
  if (option.shape == config::Shape::toggle) return fmt::format("--{}", option.flag);
  if (option.shape == config::Shape::optionalValue) return fmt::format("--{}[={}]", option.flag, option.valueName);
  return fmt::format("--{} {}", option.flag, option.valueName);
}

}  // namespace

std::span<const CommandSpec> allCommands() { return commands; }

std::string generalHelp() {
  std::string text =
      "Usage: preroll COMMAND [OPTIONS]\n\n"
      "Tells whether Kubernetes will accept a change, and what it will do to running pods.\n\n"
      "Commands:\n";
  for (const CommandSpec& command : commands)
    text += row(fmt::format("{} {}", command.name, command.arguments), command.summary);
  return text + "\nOptions:\n" + row("--help", "This help, or after a command its own") +
         row("--version", "The version") +
         "\nExamples:\n"
         "  preroll lint\n"
         "  preroll plan new.yaml --from old.yaml\n"
         "  preroll plan --base main\n\n"
         "Exit status: 0 passed, 1 a finding at or above --fail-on, 2 the job could not be done.\n";
}

std::string commandHelp(const CommandSpec& command) {
  std::string options;
  for (const config::Option& option : config::allOptions()) {
    if (option.isFor(command.command)) options += row(usageOf(option), option.help);
  }
  return fmt::format("Usage: preroll {} {}{}\n\n{}.\n{}{}{}", command.name, command.arguments,
                     options.empty() ? "" : " [OPTIONS]", command.summary, command.details,
                     options.empty() ? "" : "\nOptions:\n", options);
}

}  // namespace preroll::cli
