#pragma once

#include <string>
#include <string_view>

namespace preroll::report {

/// Users' text for a terminal or a log, on one line: control characters and bytes that are not UTF-8 become visible
/// escapes.
std::string printable(std::string_view text);

}  // namespace preroll::report
