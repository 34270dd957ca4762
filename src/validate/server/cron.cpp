#include "validate/server/cron.h"

#include <algorithm>
#include <array>
#include <vector>

#include "support/format.h"
#include "support/text.h"
#include "validate/server/checker.h"

namespace preroll::validate {
namespace {

using Text = std::string_view;

constexpr Text zoneNames =
#include "validate/server/time_zones.inc"
    ;

struct Unit {
  Text name;
  std::int64_t least;
  std::int64_t most;
  Text words;  ///< Three letters for each value, from the least.
};

constexpr auto units = std::to_array<Unit>({
    {"minute", 0, 59},
    {"hour", 0, 23},
    {"day of month", 1, 31},
    {"month", 1, 12, "janfebmaraprmayjunjulaugsepoctnovdec"},
    {"day of week", 0, 6, "sunmontuewedthufrisat"},
});

std::optional<std::int64_t> valueOf(Text text, const Unit& unit) {
  for (std::size_t at = 0; at < unit.words.size() && text.size() == 3; at += 3) {
    if (lowercase(text) == unit.words.substr(at, 3)) return unit.least + static_cast<std::int64_t>(at / 3);
  }
  return parseInteger(text);
}

/// One item of a field's list: `*`, `5` or `1-5`, with an optional `/step`.
std::optional<ScheduleFault> findItemFault(Text item, const Unit& unit) {
  const auto fault = [&](Text what, std::string help) {
    return ScheduleFault{fmt::format("the schedule's {} {} {}", unit.name, quote(item), what), std::move(help)};
  };
  const std::size_t slash = item.find('/');
  if (slash != Text::npos && parseInteger(item.substr(slash + 1)).value_or(0) < 1) {
    return fault("has no usable step", "put a whole number of 1 or more after the '/'");
  }
  const Text span = item.substr(0, slash);
  const std::size_t dash = span.find('-');
  if (isAmong(span.substr(0, dash), {"*", "?"})) return std::nullopt;

  const Text lastText = dash == Text::npos ? span : span.substr(dash + 1);
  const auto first = valueOf(span.substr(0, dash), unit);
  const auto last = valueOf(lastText, unit);
  if (!first || !last || lastText.starts_with('-')) {
    return fault("cannot be read",
                 "use *, a number, a range such as 1-5 or a step such as */2; L, W, H and # are not supported");
  }
  if (*first < unit.least || *first > unit.most || *last > unit.most) {
    return fault("is out of range",
                 fmt::format("use {} to {}{}", unit.least, unit.most, &unit == &units.back() ? "; Sunday is 0" : ""));
  }
  if (*first > *last) return fault("runs backwards", "split it into two ranges, joined by a comma");
  return std::nullopt;
}

/// A duration as Go writes it, such as `1h30m`.
bool isDuration(Text text) {
  if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
  if (text == "0") return true;
  constexpr Text numeric = "0123456789.";
  do {
    const Text number = text.substr(0, text.find_first_not_of(numeric));
    text.remove_prefix(number.size());
    const Text unit = text.substr(0, text.find_first_of(numeric));
    text.remove_prefix(unit.size());
    if (!std::ranges::any_of(number, isDigit) || std::ranges::count(number, '.') > 1) return false;
    if (!isAmong(unit, {"h", "m", "s", "ms", "us", "\u00b5s", "\u03bcs", "ns"})) return false;
  } while (!text.empty());
  return true;
}

std::optional<ScheduleFault> findMacroFault(Text macro) {
  constexpr Text every = "@every ";
  if (macro.starts_with(every)) {
    if (isDuration(macro.substr(every.size()))) return std::nullopt;
    return ScheduleFault{quote(macro.substr(every.size())) + " is not a duration",
                         "write it like \"@every 1h30m\"; the largest unit is h"};
  }
  if (isAmong(macro, {"@hourly", "@daily", "@midnight", "@weekly", "@monthly", "@yearly", "@annually"}))
    return std::nullopt;
  return ScheduleFault{quote(macro) + " is not a schedule that Kubernetes knows",
                       "use @hourly, @daily, @weekly, @monthly, @yearly or @every DURATION"};
}

std::vector<Text> wordsOf(Text text) {
  constexpr Text spaces = " \t\n\v\f\r";
  std::vector<Text> words;
  for (std::size_t start = text.find_first_not_of(spaces); start != Text::npos;
       start = text.find_first_not_of(spaces, start)) {
    words.push_back(text.substr(start, text.find_first_of(spaces, start) - start));
    start += words.back().size();
  }
  return words;
}

}  // namespace

std::optional<ScheduleFault> findScheduleFault(std::string_view schedule) {
  if (contains(schedule, "TZ"))
    return ScheduleFault{"the schedule cannot hold a time zone", "put the zone in spec.timeZone"};
  if (schedule.starts_with('@')) return findMacroFault(schedule);
  const std::vector<Text> fields = wordsOf(schedule);
  if (fields.size() != units.size()) {
    return ScheduleFault{
        fmt::format("the schedule has {}, not 5", counted(static_cast<std::int64_t>(fields.size()), "field")),
        "write minute, hour, day of month, month and day of week; there are no seconds or years"};
  }
  for (std::size_t i = 0; i < units.size(); ++i) {
    std::optional<ScheduleFault> fault;
    server::allParts(fields[i], ',', [&](Text item) {
      if (!item.empty()) fault = findItemFault(item, units[i]);
      return !fault;
    });
    if (fault) return fault;
  }
  return std::nullopt;
}

std::optional<ScheduleFault> findTimeZoneFault(std::string_view zone) {
  // A server that has the database installed also finds each zone in these two folders.
  const Text name = zone.starts_with("posix/") || zone.starts_with("right/") ? zone.substr(zone.find('/') + 1) : zone;
  if (!name.empty() && !contains(name, " ") && contains(zoneNames, fmt::format(" {} ", name))) return std::nullopt;
  const auto meant = closest(zone, wordsOf(zoneNames));
  return ScheduleFault{
      quote(zone) + " is not a time zone",
      meant ? "write " + quote(*meant) : "use a name from the IANA database, such as \"Europe/Berlin\" or \"Etc/UTC\""};
}

}  // namespace preroll::validate
