#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "report/report.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::report {

inline constexpr std::string_view bold = "1";
inline constexpr std::string_view faint = "2";

/// `code` is an ANSI graphic rendition.
inline std::string painted(std::string_view text, std::string_view code, const Style& style) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

/// In characters.
inline std::size_t widthOf(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isContinuationByte));
}

}  // namespace preroll::report
