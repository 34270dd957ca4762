#include "cli/completion.h"

#include <algorithm>

#include "cli/commands.h"
#include "config/options.h"
#include "diagnostics/catalogue.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cli {
namespace {

std::string commandNames() {
  std::string names;
  for (const CommandSpec& command : commands) names += fmt::format("{}{}", names.empty() ? "" : " ", command.name);
  return names;
}

std::string ruleIds() {
  std::string ids;
  for (const Rule& rule : allRules()) ids += fmt::format("{}{}", ids.empty() ? "" : " ", rule.name);
  return ids;
}

/// Separated by spaces; empty if the value is free.
std::string choices(const config::Option& option) {
  std::string words(option.valueName.find('|') == std::string_view::npos ? "" : option.valueName);
  std::ranges::replace(words, '|', ' ');
  return words;
}

/// A `case` statement, the same in bash and zsh, that sets `offer` from `command`, `previous` and `current`.
std::string offers() {
  std::string cases = fmt::format("    /*) offer='{} --help --version' ;;\n", commandNames());
  cases += fmt::format("    explain/*) offer='{}' ;;\n    completion/*) offer='bash zsh fish' ;;\n", ruleIds());
  for (const config::Option& option : config::allOptions()) {
    if (!choices(option).empty()) cases += fmt::format("    */--{}/*) offer='{}' ;;\n", option.flag, choices(option));
  }
  for (const CommandSpec& command : commands) {
    std::string flags = "--help";
    for (const config::Option& option : config::allOptions()) {
      if (option.isFor(command.command)) flags += fmt::format(" --{}", option.flag);
    }
    cases += fmt::format("    {}/*/-*) offer='{}' ;;\n", command.name, flags);
  }
  return "  case \"$command/$previous/$current\" in\n" + cases + "  esac\n";
}

std::string bash() {
  return "_preroll() {\n"
         "  local command='' previous=$3 current=$2 offer=''\n"
         "  ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}\n" +
         offers() +
         "  # shellcheck disable=SC2207\n"
         "  COMPREPLY=($(compgen -W \"$offer\" -- \"$current\"))\n"
         "}\n"
         "complete -o default -F _preroll preroll\n";
}

std::string zsh() {
  return "#compdef preroll\n"
         "_preroll() {\n"
         "  local command='' previous=${words[CURRENT-1]} current=${words[CURRENT]} offer=''\n"
         "  ((CURRENT > 2)) && command=${words[2]}\n" +
         offers() +
         "  if [[ -n $offer ]]; then compadd -- ${=offer}; else _files; fi\n"
         "}\n"
         "if [[ ${funcstack[1]} == _preroll ]]; then _preroll \"$@\"; else compdef _preroll preroll; fi\n";
}

std::string fish() {
  std::string script = fmt::format(
      "complete -c preroll -f -n __fish_use_subcommand -a '{}'\n"
      "complete -c preroll -f -n '__fish_seen_subcommand_from explain' -a '{}'\n"
      "complete -c preroll -f -n '__fish_seen_subcommand_from completion' -a 'bash zsh fish'\n",
      commandNames(), ruleIds());
  for (const config::Option& option : config::allOptions()) {
    std::string names;
    for (const CommandSpec& command : commands) {
      if (option.isFor(command.command)) names += fmt::format(" {}", command.name);
    }
    const std::string value = !choices(option).empty() ? " -x -a '" + choices(option) + "'"
                              : option.needsValue()    ? " -r"
                                                       : "";
    script += fmt::format("complete -c preroll -n '__fish_seen_subcommand_from{}' -l {}{} -d \"{}\"\n", names,
                          option.flag, value, option.help);
  }
  return script;
}

}  // namespace

std::string completionScript(std::string_view shell) {
  if (shell == "bash") return bash();
  if (shell == "zsh") return zsh();
  if (shell == "fish") return fish();
  throw Failure(quote(shell) + " is not bash, zsh or fish");
}

}  // namespace preroll::cli
