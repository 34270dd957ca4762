#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace preroll {

/// Standard base64 with padding; line ends are passed over. Nothing if the text is not that.
std::optional<std::string> decodeBase64(std::string_view text);

std::string encodeBase64(std::string_view bytes);

}  // namespace preroll
