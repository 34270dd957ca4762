#include "api/int_or_percent.h"

#include <algorithm>
#include <limits>

#include "support/text.h"

namespace preroll::api {
namespace {

constexpr std::int64_t mostPods = std::numeric_limits<std::int64_t>::max();

}  // namespace

std::optional<IntOrPercent> IntOrPercent::of(const Field& field) {
  if (const auto count = field.integer()) return IntOrPercent{*count, false};
  std::string_view digits = field.string();
  if (!digits.ends_with('%')) return std::nullopt;
  digits.remove_suffix(1);
  if (digits.empty() || !std::ranges::all_of(digits, isDigit)) return std::nullopt;
  return IntOrPercent{parseInteger(digits).value_or(mostPods), true};
}

std::int64_t IntOrPercent::resolve(std::int64_t total, Rounding rounding) const {
  if (!isPercent) return value;
  const __int128 share = (static_cast<__int128>(value) * total + (rounding == Rounding::up ? 99 : 0)) / 100;
  return static_cast<std::int64_t>(std::clamp<__int128>(share, -mostPods, mostPods));
}

std::string IntOrPercent::text() const { return std::to_string(value) + (isPercent ? "%" : ""); }

}  // namespace preroll::api
