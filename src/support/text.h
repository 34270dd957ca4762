#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace preroll {

/// A user's value as a message shows it: in double quotes, with line ends escaped, and cut short if it is long.
std::string quote(std::string_view value);

/// The start of the character that holds this byte, or the text's end.
std::size_t characterStart(std::string_view text, std::size_t offset);

/// At most that many bytes of the text, in whole characters, and an ellipsis if that is not all of it.
std::string cutShort(std::string_view text, std::size_t bytes);

/// "1 pod", "2 pods". The plural is the noun with an s unless given.
std::string counted(std::int64_t count, std::string_view noun, std::string_view plural = {});

std::string joined(const std::vector<std::string>& items, std::string_view separator);

/// "a", "a or b", "a, b or c".
std::string listed(std::span<const std::string> items, std::string_view conjunction = "and");

/// The candidate that `word` is most likely a slip for (a typing error or the wrong case), if any is near enough.
std::optional<std::string_view> closest(std::string_view word, std::span<const std::string_view> candidates);

/// `; did you mean "x"?` if one of the candidates is near, and otherwise nothing.
std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates);

inline bool isAmong(std::string_view word, std::span<const std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}
inline bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return isAmong(word, std::span(words.begin(), words.size()));
}

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::size_t timesIn(std::string_view text, std::string_view part);

/// The parts between separators; empty parts are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Without leading and trailing spaces, tabs and line ends.
std::string_view trimmed(std::string_view text);

std::string lowercase(std::string_view text);

/// Puts `with` in the place of each `part`, which must not be empty.
void replaceAll(std::string& text, std::string_view part, std::string_view with);

/// The text with a backslash before each of the `special` characters.
std::string withBackslashes(std::string_view text, std::string_view special);

/// The whole text as a decimal integer, with an optional sign.
std::optional<std::int64_t> parseInteger(std::string_view text);

/// The whole text as digits of that base, without a sign.
std::optional<std::uint64_t> parseUnsigned(std::string_view digits, int base = 10);

/// The code points of UTF-8 text.
std::size_t countCharacters(std::string_view text);

/// Counts in blocks of a fixed size, which compilers turn into vector instructions.
template <typename Test>
std::size_t countBytes(std::string_view text, Test test) {
  constexpr std::size_t block = 64;
  std::size_t count = 0;
  for (; text.size() >= block; text.remove_prefix(block)) {
    unsigned char inBlock = 0;
    for (std::size_t i = 0; i < block; ++i) inBlock += test(text[i]);
    count += inBlock;
  }
  for (const char& c : text) count += test(c);
  return count;
}

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool isLowerOrDigit(char c) { return isLower(c) || isDigit(c); }
constexpr bool isAlphanumeric(char c) { return isLowerOrDigit(c) || isUpper(c); }

constexpr auto isWide = [](char c) { return static_cast<unsigned char>(c) >= 0x80; };

/// Whether a UTF-8 byte continues a character.
constexpr bool isContinuationByte(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

}  // namespace preroll
