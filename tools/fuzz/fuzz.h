#pragma once

#include <cstdint>
#include <string>

namespace preroll::fuzz {

inline std::string asText(const std::uint8_t* data, std::size_t size) { return {data, data + size}; }

}  // namespace preroll::fuzz
