#include "manifest/variables.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "support/text.h"

namespace preroll {
namespace {

/// The first variable of a text.
struct Occurrence {
  std::string_view before;
  std::string_view inner;  ///< Between the braces.
  std::string_view name;
  std::string_view after;
};

std::optional<Occurrence> firstVariable(std::string_view text) {
  for (std::size_t at = text.find('$'); at < text.size() - 1; at = text.find('$', at + 1)) {
    if (text[at + 1] == '$') {
      ++at;
      continue;
    }
    if (text[at + 1] != '{') continue;
    // `${#NAME}` is the length of a value.
    const std::string_view rest = text.substr(text.substr(at + 2).starts_with('#') ? at + 3 : at + 2);
    const std::string_view name(rest.begin(),
                                std::ranges::find_if(rest, [](char c) { return !isAlphanumeric(c) && c != '_'; }));
    if (name.empty()) continue;
    // A default may hold variables of its own.
    std::size_t close = at + 2;
    for (std::size_t depth = 1; close < text.size(); ++close) {
      if (text[close] == '{' && text[close - 1] == '$') ++depth;
      if (text[close] == '}' && --depth == 0) break;
    }
    if (close == text.size()) break;
    return Occurrence{text.substr(0, at), text.substr(at + 2, close - at - 2), name, text.substr(close + 1)};
  }
  return std::nullopt;
}

/// The text around and between the variables: one part more than there are variables.
std::vector<std::string_view> literalParts(std::string_view text) {
  std::vector<std::string_view> parts;
  while (const auto variable = firstVariable(text)) {
    parts.push_back(variable->before);
    text = variable->after;
  }
  parts.push_back(text);
  return parts;
}

bool couldSpell(const std::vector<std::string_view>& parts, std::string_view text) {
  if (!text.starts_with(parts.front())) return false;
  text.remove_prefix(parts.front().size());
  for (std::size_t index = 1; index + 1 < parts.size(); ++index) {
    const std::size_t at = text.find(parts[index]);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + parts[index].size());
  }
  return text.ends_with(parts.back());
}

}  // namespace

bool hasVariable(std::string_view text) { return firstVariable(text).has_value(); }

std::string_view variableIn(std::string_view text) { return firstVariable(text).value_or(Occurrence()).name; }

bool isOnlyVariables(std::string_view text) { return hasVariable(text) && trimmed(withoutVariables(text)).empty(); }

std::string withoutVariables(std::string_view text) {
  std::string result;
  for (const std::string_view part : literalParts(text)) result += part;
  return result;
}

bool couldBeEqual(std::string_view a, std::string_view b) {
  if (!hasVariable(a)) std::swap(a, b);
  if (!hasVariable(a)) return a == b;
  const std::vector<std::string_view> first = literalParts(a);
  if (!hasVariable(b)) return couldSpell(first, b);
  // Each side's variables can take up whatever the other has in the middle.
  const std::vector<std::string_view> second = literalParts(b);
  return (first.front().starts_with(second.front()) || second.front().starts_with(first.front())) &&
         (first.back().ends_with(second.back()) || second.back().ends_with(first.back()));
}

bool couldFit(std::string_view text, std::initializer_list<std::string_view> fillers,
              const std::function<bool(std::string_view)>& fits) {
  if (!hasVariable(text)) return false;
  const std::vector<std::string_view> parts = literalParts(text);
  const std::size_t variables = parts.size() - 1;
  // The first and the last variable each try every filler, and those between them share one.
  const std::size_t count = fillers.size();
  const std::size_t attempts = variables == 1 ? count : variables == 2 ? count * count : count * count * count;
  constexpr std::size_t mostBytesTried = std::size_t{16} << 20;
  if (attempts * text.size() > mostBytesTried) return true;
  for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
    std::string filled(parts.front());
    for (std::size_t index = 1; index <= variables; ++index) {
      const std::size_t choice = index == 1 ? attempt : index == variables ? attempt / count : attempt / count / count;
      filled.append(fillers.begin()[choice % count]).append(parts[index]);
    }
    if (fits(filled)) return true;
  }
  return false;
}

std::string substituted(std::string_view text, const Variables& values) {
  std::string result;
  while (const auto variable = firstVariable(text)) {
    const std::string_view inner = variable->inner;
    const auto value = values.find(inner.substr(0, std::min(inner.find(":="), inner.find(":-"))));
    if (value == values.end()) {
      result += text.substr(0, text.size() - variable->after.size());
    } else {
      result.append(variable->before).append(value->second);
    }
    text = variable->after;
  }
  return result.append(text);
}

bool hasPlaceholder(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return c == '$' || c == '{' || c == '<'; });
}

}  // namespace preroll
