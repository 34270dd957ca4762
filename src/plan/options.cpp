#include "plan/options.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace preroll::plan {

namespace {

constexpr std::array<std::pair<char, Count>, 3> timeUnits{{{'h', 3600}, {'m', 60}, {'s', 1}}};

std::optional<Count> parseCount(std::string_view digits) {
  const auto value = std::ranges::all_of(digits, isDigit) ? parseInteger(digits) : std::nullopt;
  return value && *value <= cluster::largestCount ? value : std::nullopt;
}

}  // namespace

std::optional<Budget> parseBudget(std::string_view text) {
  const bool percent = text.ends_with('%');
  const auto value = parseCount(text.substr(0, text.size() - (percent ? 1 : 0)));
  return value ? std::optional(Budget{*value, percent}) : std::nullopt;
}

std::optional<std::chrono::seconds> parseDuration(std::string_view text) {
  if (const auto seconds = parseCount(text)) return std::chrono::seconds(*seconds);
  if (text.empty()) return std::nullopt;
  Count total = 0;
  for (const auto& [letter, seconds] : timeUnits) {
    const std::size_t end = text.find(letter);
    if (end == std::string_view::npos) continue;
    const auto count = parseCount(text.substr(0, end));
    if (!count) return std::nullopt;
    total += *count * seconds;
    text.remove_prefix(end + 1);
  }
  return text.empty() ? std::optional(std::chrono::seconds(total)) : std::nullopt;
}

std::string durationText(Count seconds) {
  std::string text;
  for (const auto& [letter, size] : timeUnits) {
    if (seconds >= size) text += std::to_string(seconds / size) + letter;
    seconds %= size;
  }
  return text.empty() ? "0s" : text;
}

}  // namespace preroll::plan
