#include "cli/flag_words.h"

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cli {
namespace {

/// The option of any command that `--flag` or `--flag=value` names, or null.
const config::Option* optionIn(std::string_view word) {
  word = word.substr(0, word.find('='));
  if (word.starts_with("--")) return config::findOption(word.substr(2));
  const auto found = std::ranges::find(config::allOptions(), word, &config::Option::shortFlag);
  return word.empty() || found == config::allOptions().end() ? nullptr : &*found;
}

bool isFlag(std::string_view word) { return optionIn(word) != nullptr || isAmong(word, {"--", "--help", "-h"}); }

/// Several flags become one word when they share a line of the action's `args`, or an item of a hook's.
void refuseFlagsWithin(std::string_view value, const config::Option& owner) {
  for (std::size_t at = value.find(" --"); at != std::string_view::npos; at = value.find(" --", at + 1)) {
    const config::Option* inner = optionIn(value.substr(at + 1, value.find(' ', at + 1) - at - 1));
    // A variable or a value may well hold another program's flags, such as --verbose.
    if (inner == nullptr || (isAmong(owner.flag, {"var", "set", "set-string"}) && inner->group != config::Group::gates))
      continue;
    throw Failure(fmt::format("the value of --{} holds the flag --{}; give each flag as an argument of its own",
                              owner.flag, inner->flag));
  }
}

}  // namespace

std::vector<std::string> separateValues(config::Command command, std::span<const char* const> typed) {
  std::vector<std::string> words;
  auto next = typed.begin();
  while (next != typed.end() && std::string_view(*next) != "--") {
    const std::string_view word = *next++;
    const config::Option* option = optionIn(word);
    if (option == nullptr || !option->isFor(command)) {
      words.emplace_back(word);
      continue;
    }
    const std::size_t equals = word.find('=');
    const std::string_view flag = word.substr(0, equals);
    if (!option->needsValue()) {
      if (equals == word.size() - 1) throw Failure(fmt::format("{} needs a value after the =, or no =", flag));
      words.emplace_back(word);
      continue;
    }
    const bool attached = equals != std::string_view::npos;
    if (!attached && next == typed.end()) throw Failure(fmt::format("{} needs a value", flag));
    if (!attached && isFlag(*next)) throw Failure(fmt::format("{} needs a value before {}", flag, *next));
    const std::string_view value = attached ? word.substr(equals + 1) : *next++;
    refuseFlagsWithin(value, *option);
    words.emplace_back(flag);
    words.emplace_back(value);
  }
  words.insert(words.end(), next, typed.end());
  return words;
}

}  // namespace preroll::cli
