// The parts of timestamps and durations.

#include <re2/re2.h>

#include <chrono>

#include "cel/library/library.h"
#include "cel/values/time.h"
#include "formats/patterns.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

enum class TimePart { year, month, date, dayOfMonth, dayOfWeek, dayOfYear, hours, minutes, seconds, milliseconds };

/// How far a zone is ahead of UTC, in minutes. Named zones need a database, which the server has and preroll has not.
Value minutesAhead(std::string_view zone) {
  if (isAmong(zone, {"", "UTC", "GMT", "Etc/UTC", "Etc/GMT"})) return Value::ofInt(0);
  if (!contains(zone, ":")) return Value::unknown("the rules of a time zone");
  std::int64_t hours = 0;
  std::int64_t minutes = 0;
  if (!RE2::FullMatch(std::string(zone), *formats::compiledPattern(R"([-+]?(\d{1,2}):(\d{1,2}))"), &hours, &minutes))
    return Value::error("invalid time zone offset");
  return Value::ofInt((hours * 60 + minutes) * (zone.starts_with('-') ? -1 : 1));
}

Value partOfTimestamp(const Call& call, TimePart part) {
  using namespace std::chrono;
  const Value ahead = minutesAhead(call.size() > 1 ? call.text(1) : "");
  if (ahead.isFault()) return ahead;
  const sys_seconds instant{seconds(call[0].timestamp().seconds + 60 * ahead.integer())};
  const sys_days day = floor<days>(instant);
  const year_month_day date = day;
  const hh_mm_ss clock(instant - day);
  const std::array<std::int64_t, 10> parts = {int{date.year()},          unsigned{date.month()} - 1,
                                              unsigned{date.day()},      unsigned{date.day()} - 1,
                                              weekday(day).c_encoding(), (day - sys_days(date.year() / 1 / 1)).count(),
                                              clock.hours().count(),     clock.minutes().count(),
                                              clock.seconds().count(),   call[0].timestamp().nanos / 1'000'000};
  return Value::ofInt(parts[static_cast<std::size_t>(part)]);
}

/// A duration has the parts with a `unit`, and gives its whole length in that.
template <TimePart part, std::int64_t unit = 0>
void declarePart(Declarations& declare, std::string_view name) {
  constexpr Function ofTimestamp = [](const Call& call) { return partOfTimestamp(call, part); };
  declare.member(name, {Kind::timestamp}, ofTimestamp);
  declare.member(name, {Kind::timestamp, Kind::string}, ofTimestamp);
  if constexpr (unit > 0)
    declare.member(name, {Kind::duration}, [](const Call& call) { return Value::ofInt(call[0].integer() / unit); });
}

}  // namespace

void declareTimes(Declarations declare) {
  declarePart<TimePart::year>(declare, "getFullYear");
  declarePart<TimePart::month>(declare, "getMonth");
  declarePart<TimePart::date>(declare, "getDate");
  declarePart<TimePart::dayOfMonth>(declare, "getDayOfMonth");
  declarePart<TimePart::dayOfWeek>(declare, "getDayOfWeek");
  declarePart<TimePart::dayOfYear>(declare, "getDayOfYear");
  declarePart<TimePart::hours, 3600 * nanosPerSecond>(declare, "getHours");
  declarePart<TimePart::minutes, 60 * nanosPerSecond>(declare, "getMinutes");
  declarePart<TimePart::seconds, nanosPerSecond>(declare, "getSeconds");
  declarePart<TimePart::milliseconds, 1'000'000>(declare, "getMilliseconds");
}

}  // namespace preroll::cel
