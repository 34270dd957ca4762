#include "formats/timestamps.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace preroll::formats {
namespace {

/// Whether the text is laid out like `pattern`, in which 0 stands for any digit.
bool fits(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern,
                            [](char c, char wanted) { return wanted == '0' ? isDigit(c) : c == wanted; });
}

int twoDigits(std::string_view text, std::size_t at) { return (text[at] - '0') * 10 + (text[at + 1] - '0'); }

}  // namespace

bool isDate(std::string_view text) {
  if (!fits(text, "0000-00-00")) return false;
  const int year = twoDigits(text, 0) * 100 + twoDigits(text, 2);
  const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  const std::array<int, 12> lengths = {31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  const int month = twoDigits(text, 5);
  const int day = twoDigits(text, 8);
  return month >= 1 && month <= 12 && day >= 1 && day <= lengths[month - 1];
}

bool isTimestamp(std::string_view text, bool microseconds) {
  if (!isDate(text.substr(0, 10)) || !fits(text.substr(10, 9), "T00:00:00")) return false;
  if (twoDigits(text, 11) > 23 || twoDigits(text, 14) > 59 || twoDigits(text, 17) > 59) return false;
  std::string_view zone = text.substr(19);
  std::size_t decimals = 0;
  if (zone.starts_with('.') || zone.starts_with(',')) {
    decimals = std::min(zone.find_first_not_of("0123456789", 1), zone.size()) - 1;
    if (decimals == 0) return false;
    zone.remove_prefix(decimals + 1);
  }
  if (microseconds && decimals != 6) return false;
  if (zone == "Z") return true;
  return (fits(zone, "+00:00") || fits(zone, "-00:00")) && twoDigits(zone, 1) <= 24 && twoDigits(zone, 4) <= 60;
}

}  // namespace preroll::formats
