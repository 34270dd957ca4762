#pragma once

#include <string_view>

namespace preroll::formats {

/// `2024-02-29`, and a day that exists.
bool isDate(std::string_view text);

/// RFC 3339: `2024-02-29T12:00:00Z`. With `microseconds`, the seconds need exactly six decimals.
bool isTimestamp(std::string_view text, bool microseconds = false);

}  // namespace preroll::formats
