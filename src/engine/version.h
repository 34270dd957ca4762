#pragma once

#include <string_view>

namespace preroll::engine {

inline constexpr std::string_view version = PREROLL_VERSION;

}  // namespace preroll::engine
