#include "cel/values/operators.h"

#include "cel/values/containers.h"
#include "cel/values/time.h"

namespace preroll::cel {
namespace {

double asReal(const Value& number) {
  return number.is(Kind::real) ? number.real() : static_cast<double>(widened(number));
}

Value typedLike(const Value& value, const Value& other) {
  if (!value.isEmptySum()) return value;
  if (other.is(Kind::real)) return Value::ofReal(0);
  if (other.is(Kind::duration) || other.is(Kind::timestamp)) return Value::ofDuration(0);
  return other.is(Kind::unsignedInteger) ? Value::ofUint(0) : value;
}

Value calculateWhole(char symbol, Kind kind, __int128 left, __int128 right) {
  if (symbol == '+') return narrowed(kind, left + right);
  if (symbol == '-') return narrowed(kind, left - right);
  if (symbol == '*') {
    __int128 product = 0;
    return narrowed(kind, __builtin_mul_overflow(left, right, &product) ? -1 : product);  // only uints overflow here
  }
  if (right == 0) return Value::error(symbol == '/' ? "division by zero" : "modulus by zero");
  const Value quotient = narrowed(kind, left / right);
  return symbol == '/' || quotient.isFault() ? quotient : narrowed(kind, left % right);
}

Value calculateReal(char symbol, double left, double right) {
  if (symbol == '%') return noOverload();
  return Value::ofReal(symbol == '+'   ? left + right
                       : symbol == '-' ? left - right
                       : symbol == '*' ? left * right
                                       : left / right);
}

Value calculateTime(int sign, const Value& left, const Value& right) {
  if (right.is(Kind::duration)) {
    if (left.is(Kind::duration)) return narrowed(Kind::duration, widened(left) + sign * widened(right));
    if (left.is(Kind::timestamp)) return timestampAt(nanosOf(left.timestamp()) + sign * widened(right));
  } else if (right.is(Kind::timestamp)) {
    if (left.is(Kind::duration) && sign > 0) return calculateTime(sign, right, left);
    if (left.is(Kind::timestamp) && sign < 0)
      return narrowed(Kind::duration, nanosOf(left.timestamp()) - nanosOf(right.timestamp()));
  }
  return noOverload();
}

}  // namespace

Value narrowed(Kind kind, __int128 number) {
  const auto bits = static_cast<std::uint64_t>(number);
  if (kind == Kind::unsignedInteger)
    return bits == number ? Value::ofUint(bits) : Value::error("unsigned integer overflow");
  const auto narrow = static_cast<std::int64_t>(bits);
  if (narrow != number) return Value::error("integer overflow");
  return kind == Kind::duration ? Value::ofDuration(narrow) : Value::ofInt(narrow);
}

std::optional<std::partial_ordering> orderOf(const Value& left, const Value& right) {
  if (left.isNumber() && right.isNumber()) {
    if (left.is(Kind::real) || right.is(Kind::real)) return asReal(left) <=> asReal(right);
    return widened(left) <=> widened(right);
  }
  if (typedLike(left, right).kind() != typedLike(right, left).kind()) return std::nullopt;
  switch (typedLike(left, right).kind()) {
    case Kind::boolean:
    case Kind::duration:
      return left.integer() <=> right.integer();
    case Kind::timestamp:
      return left.timestamp() <=> right.timestamp();
    case Kind::string:
    case Kind::bytes:
      return left.text() <=> right.text();
    default:
      return std::nullopt;
  }
}

Value calculate(char symbol, const Value& left, const Value& right, Evaluation& evaluation) {
  const Value a = typedLike(left, right);
  const Value b = typedLike(right, left);
  const bool isSame = a.kind() == b.kind();
  if (isSame && a.is(Kind::real)) return calculateReal(symbol, a.real(), b.real());
  if (isSame && a.isNumber()) return calculateWhole(symbol, a.kind(), widened(a), widened(b));
  if (symbol == '+' && isSame && a.is(Kind::list)) return concatenate(a, b, evaluation);
  if (symbol == '+' && isSame && (a.is(Kind::string) || a.is(Kind::bytes)))
    return evaluation.text(a.kind(), std::string(a.text()).append(b.text()));
  return symbol == '+' || symbol == '-' ? calculateTime(symbol == '+' ? 1 : -1, a, b) : noOverload();
}

Value negate(const Value& operand) {
  if (operand.is(Kind::real)) return Value::ofReal(-operand.real());
  return operand.is(Kind::integer) || operand.is(Kind::duration) ? narrowed(operand.kind(), -widened(operand))
                                                                 : noOverload();
}

}  // namespace preroll::cel
