#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace preroll::validate {

struct ScheduleFault {
  std::string message;
  std::string help;
};

/// Why the API server would refuse this CronJob schedule; nothing if it would accept it. Takes any bytes.
std::optional<ScheduleFault> findScheduleFault(std::string_view schedule);

/// The same for a CronJob's time zone.
std::optional<ScheduleFault> findTimeZoneFault(std::string_view zone);

}  // namespace preroll::validate
