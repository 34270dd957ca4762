#pragma once

#include <compare>
#include <optional>

#include "cel/values/evaluation.h"

// The operators on numbers, text and times. No operand may be a fault.
namespace preroll::cel {

/// Nothing for types that have no order. Numbers of different types compare by their values.
std::optional<std::partial_ordering> orderOf(const Value& left, const Value& right);
inline std::partial_ordering compare(const Value& left, const Value& right) {
  return orderOf(left, right).value_or(std::partial_ordering::unordered);
}

/// `symbol` is one of `+ - * / %`. A result that does not fit its type is an error.
Value calculate(char symbol, const Value& left, const Value& right, Evaluation& evaluation);
Value negate(const Value& operand);

/// A number of that kind, or an error if it does not fit.
Value narrowed(Kind kind, __int128 number);
/// An int, a uint, or a duration's nanoseconds.
inline __int128 widened(const Value& number) {
  return number.is(Kind::unsignedInteger) ? static_cast<__int128>(number.unsignedInteger()) : number.integer();
}

}  // namespace preroll::cel
