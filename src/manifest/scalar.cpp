#include "manifest/scalar.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "support/format.h"
#include "support/text.h"

namespace preroll::scalar {
namespace {

std::optional<Number> whole(std::string_view digits, bool negative) {
  int base = 10;
  if (digits.size() > 1 && digits[0] == '0') {
    const char mark = static_cast<char>(digits[1] | 0x20);
    base = mark == 'x' ? 16 : mark == 'b' ? 2 : 8;
    digits.remove_prefix(mark == 'x' || mark == 'b' || mark == 'o' ? 2 : 1);
  }
  std::uint64_t magnitude = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), magnitude, base);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  Number result{.value = (negative ? -1.0 : 1.0) * static_cast<double>(magnitude)};
  if (magnitude <= std::uint64_t{std::numeric_limits<std::int64_t>::max()} + (negative ? 1 : 0)) {
    result.exact = static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude);
  }
  return result;
}

std::optional<Number> floating(std::string_view digits, bool negative) {
  double value = 0;
  if (isAmong(digits, {".inf", ".Inf", ".INF"})) {
    value = std::numeric_limits<double>::infinity();
  } else {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (end != digits.data() + digits.size()) return std::nullopt;
    // Too large a number stays a string; too small a one is zero.
    if (error != std::errc() && digits.find('-') == std::string_view::npos) return std::nullopt;
  }
  Number result{.value = negative ? -value : value, .spelledAsFloat = true};
  if (value == std::floor(value) && value < 0x1p63) result.exact = static_cast<std::int64_t>(result.value);
  return result;
}

}  // namespace

std::optional<bool> boolean(std::string_view text) {
  if (isAmong(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON"})) return true;
  if (isAmong(text, {"false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF"})) return false;
  return std::nullopt;
}

std::optional<Number> number(std::string_view text) {
  if (text.empty() || text[0] == '_') return std::nullopt;
  if (text[0] == '.' && isAmong(text, {".nan", ".NaN", ".NAN"})) {
    return Number{.value = std::numeric_limits<double>::quiet_NaN(), .spelledAsFloat = true};
  }
  std::string packed;
  if (text.find('_') != std::string_view::npos) {
    packed = text;
    std::erase(packed, '_');
    text = packed;
  }
  const bool negative = text[0] == '-';
  if (negative || text[0] == '+') text.remove_prefix(1);
  if (text.empty() || (!isDigit(text[0]) && text[0] != '.')) return std::nullopt;
  if (auto result = whole(text, negative)) return result;
  return floating(text, negative);
}

Type typeOf(std::string_view text) {
  if (text.empty()) return Type::null;
  const char first = text[0];
  if (isDigit(first) || first == '-' || first == '+' || first == '.') {
    const auto value = number(text);
    if (!value) return Type::string;
    // From 1e21, JSON is written with an exponent, which no integer field takes.
    return value->value == std::floor(value->value) && std::abs(value->value) < 1e21 ? Type::integer : Type::fraction;
  }
  // Most scalars are keys, which this settles without comparing them with every spelling.
  constexpr std::string_view initials = "~nNtTfFyYoO";
  if (text.size() > 5 || text == "name" || std::ranges::count(initials, first) == 0) return Type::string;
  if (isAmong(text, {"~", "null", "Null", "NULL"})) return Type::null;
  return boolean(text) ? Type::boolean : Type::string;
}

std::string asKey(const Node& node) {
  const auto value = node.type() == Type::boolean ? std::nullopt : number(node.text());
  if (!value || !value->spelledAsFloat || !std::isfinite(value->value)) return node.canonicalText();
  return fmt::format("{}", static_cast<float>(value->value));
}

}  // namespace preroll::scalar
