#pragma once

#include <optional>
#include <string>

namespace preroll {

struct DecodedText {
  std::string utf8;                          ///< Without a byte order mark.
  std::optional<std::size_t> firstReplaced;  ///< The offset of the first U+FFFD that stands for a bad byte.
  bool markedAsUtf8 = false;                 ///< kubectl then refuses bad bytes, where it otherwise replaces them.
};

/// Decodes as kubectl does: UTF-16 if a byte order mark says so, and otherwise UTF-8.
DecodedText decodeText(std::string bytes);

}  // namespace preroll
