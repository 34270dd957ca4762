#pragma once

#include <string_view>

namespace preroll::cli {

inline constexpr std::string_view version = PREROLL_VERSION;

}  // namespace preroll::cli
