#pragma once

#include <cstdint>
#include <string_view>

namespace preroll::formats {

enum class Match : std::uint8_t { no, yes, unknown };

/// Whether the server takes `text` for a string of that `format`. It ignores a format that it does not know, so any
/// text matches such a format. The answer is unknown for the rarest forms of a URI or an email address.
Match matchFormat(std::string_view text, std::string_view format);

}  // namespace preroll::formats
