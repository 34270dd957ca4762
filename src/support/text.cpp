#include "support/text.h"

#include <algorithm>
#include <charconv>

namespace preroll {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours each count 1. Linear in the words' length.
bool isWithinEdits(std::string_view a, std::string_view b, std::size_t edits) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
  if (edits == 0) return false;
  const auto after = [&](std::size_t inA, std::size_t inB) {
    return isWithinEdits(a.substr(inA), b.substr(inB), edits - 1);
  };
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return after(1, 1) || after(1, 0) || after(0, 1) || (swapped && after(2, 2));
}

}  // namespace

std::string quote(std::string_view value) {
  const std::size_t shown = characterStart(value, 80);
  std::string result = "\"";
  for (const char c : value.substr(0, shown)) {
    switch (c) {
      case '\n':
        result += "\\n";
        break;
      case '\r':
        result += "\\r";
        break;
      case '\t':
        result += "\\t";
        break;
      case '"':
        result += "\\\"";
        break;
      case '\\':
        result += "\\\\";
        break;
      default:
        result += c;
    }
  }
  return result + (shown < value.size() ? "…\"" : "\"");
}

std::size_t characterStart(std::string_view text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && isContinuationByte(text[offset])) --offset;
  return std::min(offset, text.size());
}

std::string cutShort(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  return std::string(text.substr(0, characterStart(text, bytes))) + "…";
}

std::size_t timesIn(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::string counted(std::int64_t count, std::string_view noun, std::string_view plural) {
  std::string result = std::to_string(count) + ' ';
  if (count == 1) return result.append(noun);
  return plural.empty() ? result.append(noun) + 's' : result.append(plural);
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) text.append(&item == items.data() ? "" : separator).append(item);
  return text;
}

std::string listed(std::span<const std::string> items, std::string_view conjunction) {
  std::string result;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) result += i + 1 < items.size() ? ", " : ' ' + std::string(conjunction) + ' ';
    result += items[i];
  }
  return result;
}

std::optional<std::string_view> closest(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string typed = lowercase(word);
  std::size_t tooFar = 1 + std::clamp<std::size_t>(word.size() / 4, 1, 3);
  std::optional<std::string_view> best;
  for (const std::string_view candidate : candidates) {
    if (std::max(candidate.size(), word.size()) - std::min(candidate.size(), word.size()) >= tooFar) continue;
    const std::string meant = lowercase(candidate);
    while (tooFar > 0 && isWithinEdits(typed, meant, tooFar - 1)) {
      --tooFar;
      best = candidate;
    }
  }
  return best;
}

std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates) {
  const auto near = closest(word, candidates);
  return near ? "; did you mean " + quote(*near) + '?' : "";
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string withBackslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) escaped.append(contains(special, {&c, 1}) ? "\\" : "").push_back(c);
  return escaped;
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (isUpper(c)) c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && isDigit(text[1])) text.remove_prefix(1);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

void replaceAll(std::string& text, std::string_view part, std::string_view with) {
  if (part == with) return;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + with.size())) {
    text.replace(at, part.size(), with);
  }
}

std::optional<std::uint64_t> parseUnsigned(std::string_view digits, int base) {
  std::uint64_t value = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  return failure == std::errc() && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

std::size_t countCharacters(std::string_view text) {
  return text.size() - countBytes(text, [](char c) { return isContinuationByte(c); });
}

}  // namespace preroll
