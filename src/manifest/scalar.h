#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "manifest/node.h"

// Unquoted scalars as kubectl reads them: YAML 1.1 without base 60, and with dates left as text.
namespace preroll::scalar {

struct Number {
  double value = 0;
  std::optional<std::int64_t> exact;  ///< Set for a whole number within 64 bits, however it is spelled.
  bool spelledAsFloat = false;
};

Type typeOf(std::string_view text);
std::optional<bool> boolean(std::string_view text);
/// Infinity and NaN count as numbers here, though JSON has no way to send them.
std::optional<Number> number(std::string_view text);

/// The string that a boolean or a number becomes as a map's key.
std::string asKey(const Node& node);

}  // namespace preroll::scalar
