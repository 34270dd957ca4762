#include "manifest/variables.h"

#include <algorithm>

namespace preroll {
namespace {

constexpr std::string_view opener = "${";

}  // namespace

bool hasVariable(std::string_view text) { return text.find(opener) != std::string_view::npos; }

std::string_view variableIn(std::string_view text) {
  constexpr std::string_view nameCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
  if (!hasVariable(text)) return {};
  text.remove_prefix(text.find(opener) + opener.size());
  return text.substr(0, text.find_first_not_of(nameCharacters));
}

std::string substituted(std::string_view text, const Variables& values) {
  std::string result;
  for (std::size_t open = text.find(opener); open != std::string_view::npos; open = text.find(opener)) {
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) break;
    const std::string_view inner = text.substr(0, close).substr(open + opener.size());
    const auto value = values.find(inner.substr(0, std::min(inner.find(":="), inner.find(":-"))));
    if (value == values.end() || (open > 0 && text[open - 1] == '$')) {
      result += text.substr(0, close + 1);
    } else {
      result.append(text.substr(0, open)).append(value->second);
    }
    text.remove_prefix(close + 1);
  }
  return result.append(text);
}

bool hasPlaceholder(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return c == '$' || c == '{' || c == '<'; });
}

}  // namespace preroll
