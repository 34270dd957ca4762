#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.h"

namespace preroll {

/// What the reader has to say about a place in the text. Thrown where it ends the reading of a document.
struct Remark {
  RuleId rule;
  Position position;
  std::string message;
  std::string help;
};

/// The text of one YAML document.
struct Passage {
  std::string_view text;
  std::uint32_t firstLine = 1;
  bool badSeparator = false;  ///< Its first line is `---` with more than a comment after it.
};

/// Cuts at each line that starts with `---`, as kubectl does before it parses anything.
std::vector<Passage> splitPassages(std::string_view text, std::uint32_t firstLine);

/// Line ends, commas, opening brackets and list dashes. Every second value at least needs one, so this bounds a tree
/// before it is built.
std::size_t countItems(std::string_view text);

/// The position just past `text`, if that starts at `start`.
Position advance(Position start, std::string_view text);

}  // namespace preroll
