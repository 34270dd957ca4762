#include "api/quantity.h"

#include <algorithm>
#include <array>
#include <limits>

#include "support/format.h"
#include "support/text.h"

namespace preroll::api {
namespace {

using Wide = __int128;

constexpr Wide powerOfTen(int exponent) { return exponent == 0 ? 1 : 10 * powerOfTen(exponent - 1); }

constexpr int nanoDigits = 9;
constexpr Wide unit = powerOfTen(nanoDigits);
constexpr Wide nanosPerMilli = unit / 1000;
constexpr Wide largest = powerOfTen(36);  // leaves room for one more decimal digit, and for a sum
constexpr Wide largestInt64 = std::numeric_limits<std::int64_t>::max();

constexpr std::array<std::string_view, 10> decimalSuffixes = {"n", "u", "m", "", "k", "M", "G", "T", "P", "E"};
constexpr std::array<std::string_view, 7> binarySuffixes = {"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};

Wide magnitude(Wide value) { return value < 0 ? -value : value; }
Wide saturated(Wide value) { return std::clamp(value, -largest, largest); }

struct Scale {
  Quantity::Format format = Quantity::Format::decimal;
  std::int64_t tens = 0;
  int twos = 0;
};

std::optional<Scale> scaleOf(std::string_view suffix) {
  if (const auto* at = std::ranges::find(decimalSuffixes, suffix); at != decimalSuffixes.end()) {
    return Scale{.tens = 3 * (at - decimalSuffixes.begin()) - nanoDigits};
  }
  if (const auto* at = std::ranges::find(binarySuffixes, suffix); at != binarySuffixes.end()) {
    return Scale{.format = Quantity::Format::binary, .twos = 10 * static_cast<int>(at - binarySuffixes.begin())};
  }
  if (suffix.front() != 'e' && suffix.front() != 'E') return std::nullopt;
  const auto exponent = parseInteger(suffix.substr(1));
  if (!exponent) return std::nullopt;
  return Scale{.format = Quantity::Format::exponent, .tens = static_cast<std::int32_t>(*exponent)};
}

std::string_view takeDigits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, isDigit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

/// whole.fraction times the scale in billionths, rounded up. Exact for any number of digits.
Wide nanosOf(std::string_view whole, std::string_view fraction, const Scale& scale) {
  const auto count = static_cast<std::int64_t>(whole.size() + fraction.size());
  const auto digit = [&](std::int64_t index) {
    const auto at = static_cast<std::size_t>(index);
    return (at < whole.size() ? whole[at] : fraction[at - whole.size()]) - '0';
  };
  const std::int64_t point = static_cast<std::int64_t>(whole.size()) + scale.tens + nanoDigits;
  const Wide factor = Wide{1} << scale.twos;

  Wide above = 0;
  for (std::int64_t i = 0; i < point && above < largest && (i < count || above != 0); ++i) {
    above = above * 10 + (i < count ? digit(i) : 0);
  }
  if (above > largest / factor) return largest;

  Wide below = 0;
  for (std::int64_t i = count - 1; i >= std::max<std::int64_t>(point, 0); --i) {
    below = (below + digit(i) * factor + 9) / 10;
  }
  return above * factor + below;
}

}  // namespace

std::optional<Quantity> Quantity::parse(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const bool negative = text.front() == '-';
  if (negative || text.front() == '+') text.remove_prefix(1);
  const std::string_view whole = takeDigits(text);
  std::string_view fraction;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    fraction = takeDigits(text);
  }
  const auto scale = scaleOf(text);
  if (!scale) return std::nullopt;
  // The server reads a bare suffix such as "Gi" as zero, except at the ends of its range.
  if (whole.empty() && fraction.empty() && (scale->twos >= 50 || scale->tens < -nanoDigits)) return std::nullopt;

  Quantity result;
  result.format_ = scale->format;
  result.nano_ = saturated(nanosOf(whole, fraction, *scale));
  if (scale->format == Format::binary) result.nano_ = std::min(result.nano_, largestInt64 * unit);
  if (negative) result.nano_ = -result.nano_;
  return result;
}

std::optional<Quantity> Quantity::of(const Field& field) {
  switch (field.type()) {
    case Type::string: {
      // Tabs and line ends reach the server escaped, so only spaces are forgiven.
      const std::string_view text = field.string();
      return text.find_first_of("\t\r\n") == std::string_view::npos ? parse(trimmed(text)) : std::nullopt;
    }
    case Type::integer:
    case Type::fraction:
      return parse(field.node()->canonicalText());
    default:
      return std::nullopt;
  }
}

Quantity Quantity::fromMilli(std::int64_t milli, Format format) {
  Quantity result;
  result.nano_ = milli * nanosPerMilli;
  result.format_ = format;
  return result;
}

std::string Quantity::canonical() const {
  if (nano_ == 0) return "0";
  if (format_ == Format::binary && isWhole() && magnitude(nano_) >= 1024 * unit) {
    Wide value = nano_ / unit;
    std::size_t power = 0;
    for (; value % 1024 == 0 && power + 1 < binarySuffixes.size(); ++power) value /= 1024;
    return fmt::format("{}{}", value, binarySuffixes[power]);
  }
  Wide value = nano_;
  std::size_t power = 0;
  for (; value % 1000 == 0 && (format_ == Format::exponent || power + 1 < decimalSuffixes.size()); ++power) {
    value /= 1000;
  }
  const int exponent = 3 * static_cast<int>(power) - nanoDigits;
  if (format_ == Format::exponent && exponent != 0) return fmt::format("{}e{}", value, exponent);
  return fmt::format("{}{}", value, decimalSuffixes[power]);
}

std::int64_t Quantity::milli() const {
  return static_cast<std::int64_t>(std::clamp(roundedUpToMilli().nano_ / nanosPerMilli, -largestInt64, largestInt64));
}

bool Quantity::isWhole() const { return nano_ % unit == 0; }

std::optional<std::int64_t> Quantity::whole() const {
  if (!isWhole() || magnitude(nano_ / unit) > largestInt64) return std::nullopt;
  return static_cast<std::int64_t>(nano_ / unit);
}

double Quantity::approximately() const { return static_cast<double>(static_cast<long double>(nano_) / unit); }

bool Quantity::isMultipleOf(const Quantity& step) const { return step.nano_ != 0 && nano_ % step.nano_ == 0; }

Quantity Quantity::roundedUpToMilli() const {
  Quantity result = *this;
  const Wide rounded = (magnitude(nano_) + nanosPerMilli - 1) / nanosPerMilli * nanosPerMilli;
  result.nano_ = nano_ < 0 ? -rounded : rounded;
  return result;
}

Quantity Quantity::operator+(const Quantity& other) const {
  Quantity result = nano_ == 0 ? other : *this;
  result.nano_ = saturated(nano_ + other.nano_);
  return result;
}

Quantity Quantity::operator-(const Quantity& other) const { return *this + other * -1; }

Quantity Quantity::operator*(std::int64_t factor) const {
  Quantity result = *this;
  if (factor != 0 && magnitude(nano_) > largest / magnitude(factor)) {
    result.nano_ = (nano_ < 0) == (factor < 0) ? largest : -largest;
  } else {
    result.nano_ = nano_ * factor;
  }
  return result;
}

}  // namespace preroll::api
