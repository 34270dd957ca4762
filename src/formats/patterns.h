#pragma once

#include <string_view>

namespace re2 {
class RE2;
}

namespace preroll::formats {

/// Compiles each pattern once for all threads. Null if RE2 cannot compile it.
const re2::RE2* compiledPattern(std::string_view text);

/// RE2 and Go differ at the edges, in size limits and named groups, so this holds only for faults that both refuse.
bool isRefusedByGo(const re2::RE2& pattern);

/// For a pattern that is spelt out in the source.
bool fitsWhole(std::string_view text, std::string_view pattern);

}  // namespace preroll::formats
