// Resource amounts. A value holds its text, since the server's `isInteger` goes by how an amount was written.

#include "api/quantity.h"
#include "cel/library/library.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

using api::Quantity;

Quantity amountIn(const Value& value) {
  return *Quantity::parse(value.is(Kind::integer) ? std::to_string(value.integer()) : std::string(value.text()));
}

Value toQuantity(const Call& call) {
  return Quantity::parse(call.text(0)) ? Value::ofText(Kind::quantity, call.text(0))
                                       : Value::error("quantities must match the regular expression");
}

/// `1000m` and `1.5Gi` are no integers to the server, while `1.5k` is one. Nor is one with very many digits.
bool isWrittenWhole(const Value& value) {
  if (value.is(Kind::integer)) return true;
  const std::string_view text = value.text();
  const std::size_t numberEnd = std::min(text.find_first_not_of("+-0123456789."), text.size());
  const std::size_t decimals = numberEnd - std::min(text.find('.') + 1, numberEnd);
  const bool hasDecimals = contains(text, ".") && decimals > 0;
  const std::string_view number = text.substr(0, numberEnd);
  const auto digits =
      std::ranges::count_if(number.substr(std::min(number.find_first_not_of("+-0"), numberEnd)), isDigit);
  if (text.ends_with('i')) {
    const auto thousands = static_cast<std::ptrdiff_t>(std::string_view(" KMGTPE").find(text[numberEnd]));
    return !hasDecimals && digits + 3 * thousands <= 14;
  }
  if (digits > 18) return false;
  const auto lastDigit = Quantity::parse(
      fmt::format("{}1{}", hasDecimals ? '.' + std::string(decimals - 1, '0') : "", text.substr(numberEnd)));
  return lastDigit && lastDigit->isWhole();
}

Value asInteger(const Call& call) {
  const auto whole = isWrittenWhole(call[0]) ? amountIn(call[0]).whole() : std::nullopt;
  return whole ? Value::ofInt(*whole) : Value::error("cannot convert value to integer");
}

template <int sign>
Value addAmount(const Call& call) {
  const Quantity total = amountIn(call[0]) + amountIn(call[1]) * sign;
  // A sum keeps the finer scale of its terms.
  const bool staysFine = total.whole() && !(isWrittenWhole(call[0]) && isWrittenWhole(call[1]));
  return call.evaluation.text(Kind::quantity, staysFine ? fmt::format("{}.0", *total.whole()) : total.canonical());
}

int signOf(std::strong_ordering order) { return order < 0 ? -1 : order > 0 ? 1 : 0; }
int orderOfAmounts(const Call& call) { return signOf(amountIn(call[0]) <=> amountIn(call[1])); }

}  // namespace

void declareQuantities(Declarations declare) {
  using enum Kind;
  declare.global("quantity", {string}, toQuantity);
  declare.global("isQuantity", {string}, converts<toQuantity>);
  declare.global("sign", {quantity},
                 [](const Call& call) { return Value::ofInt(signOf(amountIn(call[0]) <=> Quantity())); });
  declare.member("asInteger", {quantity}, asInteger);
  declare.member("isInteger", {quantity}, converts<asInteger>);
  declare.member("asApproximateFloat", {quantity},
                 [](const Call& call) { return Value::ofReal(amountIn(call[0]).approximately()); });
  for (const Kind other : {quantity, integer}) {
    declare.member("add", {quantity, other}, addAmount<1>);
    declare.member("sub", {quantity, other}, addAmount<-1>);
  }
  declareOrder<quantity, orderOfAmounts>(declare);
}

}  // namespace preroll::cel
