#include "manifest/reader/passage.h"

#include <algorithm>
#include <cstring>

#include "support/text.h"

namespace preroll {
namespace {

/// The first line that starts with `---`, from the start of a line on.
std::size_t findSeparator(std::string_view text, std::size_t from) {
  if (text.substr(from).starts_with("---")) return from;
  const void* found = memmem(text.data() + from, text.size() - from, "\n---", 4);
  if (found == nullptr) return std::string_view::npos;
  return static_cast<std::size_t>(static_cast<const char*>(found) - text.data()) + 1;
}

}  // namespace

std::vector<Passage> splitPassages(std::string_view text, std::uint32_t firstLine) {
  std::vector<Passage> passages;
  Passage current{.firstLine = firstLine};
  std::size_t start = 0;
  const auto finish = [&](std::size_t end) {
    current.text = text.substr(start, end - start);
    if (!current.text.empty()) passages.push_back(current);
  };
  for (std::size_t at = findSeparator(text, 0); at != std::string_view::npos;) {
    finish(at);
    const std::uint32_t line =
        current.firstLine + static_cast<std::uint32_t>(countBytes(current.text, [](char c) { return c == '\n'; }));
    const std::size_t next = std::min(text.find('\n', at), text.size() - 1) + 1;
    const std::string_view rest = trimmed(text.substr(at + 3, next - at - 3));
    const bool bad = !rest.empty() && rest[0] != '#';
    start = bad ? at : next;
    current = {.firstLine = bad ? line : line + 1, .badSeparator = bad};
    at = findSeparator(text, next);
  }
  finish(text.size());
  return passages;
}

std::size_t countItems(std::string_view text) {
  const auto startsItem = [](const char& c) {
    const char next = (&c)[1];
    return (c == '\n') + (c == ',') + (c == '[') + (c == '{') + (c == '-') * (next == ' ');
  };
  return text.empty() ? 0 : countBytes(text.substr(0, text.size() - 1), startsItem);
}

Position advance(Position start, std::string_view text) {
  for (const char c : text) {
    if (c == '\n') {
      start = {start.line + 1, 1};
    } else if (!isContinuationByte(c)) {
      ++start.column;
    }
  }
  return start;
}

}  // namespace preroll
