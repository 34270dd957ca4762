#pragma once

#include <optional>
#include <string>

#include "cel/values/value.h"

namespace preroll::cel {

inline constexpr std::int64_t nanosPerSecond = 1'000'000'000;

/// `1h30m`, `-1.5s`, in nanoseconds. Nothing if it is malformed, or does not fit.
std::optional<std::int64_t> parseDuration(std::string_view text);
/// A schema's `format: duration` also takes `3d` and `2 weeks`.
std::optional<std::int64_t> parseSchemaDuration(std::string_view text);
/// `5400s`.
std::string durationText(std::int64_t nanos);

/// RFC 3339.
std::optional<Timestamp> parseTimestamp(std::string_view text);
/// In UTC.
std::string timestampText(Timestamp time);

/// That many nanoseconds after 1970, or an error outside the years 1 to 9999.
Value timestampAt(__int128 nanos);
inline __int128 nanosOf(Timestamp time) { return static_cast<__int128>(time.seconds) * nanosPerSecond + time.nanos; }

}  // namespace preroll::cel
