#include "cel/values/time.h"

#include <re2/re2.h>

#include <chrono>
#include <ranges>

#include "formats/timestamps.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

struct TimeUnit {
  std::string_view symbol;
  std::string_view word;  ///< A schema takes whatever starts so.
  std::int64_t nanos;
  bool isOnlyOfSchemas = false;
};

constexpr std::int64_t nanosPerHour = 3600 * nanosPerSecond;
constexpr TimeUnit timeUnits[] = {{"ns", "nano", 1},
                                  {"us", "micro", 1'000},
                                  {"µs", "micro", 1'000},
                                  {"μs", "micro", 1'000},
                                  {"ms", "milli", 1'000'000},
                                  {"s", "sec", nanosPerSecond},
                                  {"m", "min", 60 * nanosPerSecond},
                                  {"h", "hour", nanosPerHour},
                                  {"hr", "hour", nanosPerHour, true},
                                  {"d", "day", 24 * nanosPerHour, true},
                                  {"w", "week", 168 * nanosPerHour, true},
                                  {"wk", "week", 168 * nanosPerHour, true}};

std::optional<std::int64_t> ifItFits(__int128 nanos) {
  const auto narrow = static_cast<std::int64_t>(nanos);
  return narrow == nanos ? std::optional(narrow) : std::nullopt;
}

/// That many decimals of a unit, rounded down.
std::int64_t shareOf(std::string_view decimals, std::int64_t unit) {
  std::int64_t share = 0;
  for (const char digit : std::views::reverse(decimals)) share = (share + (digit - '0') * unit) / 10;
  return share;
}

/// `.25` for a quarter of a second; empty for none.
std::string decimalsOf(std::int64_t nanos) {
  const std::string text = fmt::format(".{:09}", nanos);
  return text.substr(0, text.find_last_not_of("0.") + 1);
}

}  // namespace

std::optional<std::int64_t> parseDuration(std::string_view text) {
  const auto take = [&](std::size_t size) {
    const std::string_view taken = text.substr(0, size);
    text.remove_prefix(taken.size());
    return taken;
  };
  const bool isNegative = text.starts_with('-');
  if (isNegative || text.starts_with('+')) take(1);
  if (text == "0") return 0;
  __int128 total = 0;
  do {
    const std::string_view whole = take(text.find_first_not_of("0123456789"));
    if (text.starts_with('.')) take(1);
    const std::string_view decimals = take(text.find_first_not_of("0123456789"));
    const auto* unit = std::ranges::find(timeUnits, take(text.find_first_of("0123456789.")), &TimeUnit::symbol);
    const auto count = whole.empty() && !decimals.empty() ? 0 : parseInteger(whole);
    if (!count || unit == std::end(timeUnits) || unit->isOnlyOfSchemas || !ifItFits(total)) return std::nullopt;
    total += static_cast<__int128>(*count) * unit->nanos + shareOf(decimals, unit->nanos);
  } while (!text.empty());
  return ifItFits(isNegative ? -total : total);
}

std::optional<std::int64_t> parseSchemaDuration(std::string_view text) {
  if (const auto plain = parseDuration(text)) return plain;
  static const RE2 term(R"((\d+)\s*([A-Za-zµ]+))");
  re2::StringPiece rest(text.data(), text.size());
  std::optional<std::int64_t> total;
  std::int64_t count = 0;
  for (std::string written; RE2::FindAndConsume(&rest, term, &count, &written);) {
    const std::string word = lowercase(written);
    const auto* unit = std::ranges::find_if(
        timeUnits, [&](const TimeUnit& one) { return word == one.symbol || word.starts_with(one.word); });
    if (unit == std::end(timeUnits)) continue;
    total = ifItFits(total.value_or(0) + static_cast<__int128>(count) * unit->nanos);
    if (!total) break;
  }
  return total;
}

std::string durationText(std::int64_t nanos) {
  return fmt::format("{}{}{}s", nanos < 0 ? "-" : "", std::abs(nanos / nanosPerSecond),
                     decimalsOf(std::abs(nanos % nanosPerSecond)));
}

std::optional<Timestamp> parseTimestamp(std::string_view text) {
  if (!formats::isTimestamp(text)) return std::nullopt;
  const auto number = [&](std::size_t at, std::size_t size = 2) {
    return static_cast<int>(*parseInteger(text.substr(at, size)));
  };
  const std::chrono::sys_days day = std::chrono::year(number(0, 4)) / number(5) / number(8);
  const std::size_t zone = text.size() - (text.ends_with('Z') ? 1 : 6);
  const int ahead = text.ends_with('Z') ? 0 : (number(zone + 1) * 60 + number(zone + 4)) * (text[zone] == '-' ? -1 : 1);
  const std::int64_t minutes =
      (day.time_since_epoch().count() * std::int64_t{24} + number(11)) * 60 + number(14) - ahead;
  const std::string_view decimals = zone > 19 ? text.substr(20, zone - 20) : "";
  return Timestamp{minutes * 60 + number(17), static_cast<std::int32_t>(shareOf(decimals, nanosPerSecond))};
}

std::string timestampText(Timestamp time) {
  using namespace std::chrono;
  const sys_seconds instant{seconds(time.seconds)};
  const year_month_day date = floor<days>(instant);
  const hh_mm_ss clock(instant - floor<days>(instant));
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()}, clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     decimalsOf(time.nanos));
}

Value timestampAt(__int128 nanos) {
  constexpr Timestamp first{-62'135'596'800, 0};
  constexpr Timestamp last{253'402'300'799, nanosPerSecond - 1};
  if (nanos < nanosOf(first) || nanos > nanosOf(last)) return Value::error("timestamp overflow");
  nanos -= nanosOf(first);
  return Value::ofTimestamp({first.seconds + static_cast<std::int64_t>(nanos / nanosPerSecond),
                             static_cast<std::int32_t>(nanos % nanosPerSecond)});
}

}  // namespace preroll::cel
