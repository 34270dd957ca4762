// The standard conversions between types, and `size`.

#include <cmath>

#include "cel/library/library.h"
#include "cel/values/containers.h"
#include "cel/values/operators.h"
#include "cel/values/time.h"
#include "formats/patterns.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

Value cannotConvert(const Call& call, Kind kind) {
  return call.evaluation.error(
      fmt::format("type conversion error from '{}' to '{}'", typeName(call[0].kind()), typeName(kind)));
}

template <Kind kind>
Value toWhole(const Call& call) {
  const Value& value = call[0];
  if (value.is(Kind::integer) || value.is(Kind::unsignedInteger)) return narrowed(kind, widened(value));
  if (value.is(Kind::real)) {
    const double real = value.real();
    const bool fits = kind == Kind::integer ? std::abs(real) < 0x1p63 : real >= 0 && real < 0x1p64;
    return narrowed(kind, fits ? static_cast<__int128>(real) : __int128{1} << 64);
  }
  if (value.is(Kind::string)) {
    std::string_view digits = value.text();
    const bool isNegative = digits.starts_with('-');
    if (kind == Kind::integer && (isNegative || digits.starts_with('+'))) digits.remove_prefix(1);
    const auto number = parseUnsigned(digits);
    const Value whole = number ? narrowed(kind, isNegative ? -__int128{*number} : __int128{*number}) : noOverload();
    return whole.isFault() ? cannotConvert(call, kind) : whole;
  }
  if (kind == Kind::integer && value.is(Kind::timestamp)) return Value::ofInt(value.timestamp().seconds);
  return kind == Kind::integer && value.is(Kind::duration) ? Value::ofInt(value.integer()) : noOverload();
}

Value toReal(const Call& call) {
  const Value& value = call[0];
  if (value.isNumber()) return value.is(Kind::real) ? value : Value::ofReal(static_cast<double>(widened(value)));
  if (!value.is(Kind::string)) return noOverload();
  const std::string text(value.text());
  const bool isWord = formats::fitsWhole(text, "(?i)[-+]?inf(inity)?|nan");
  const bool isNumeral =
      formats::fitsWhole(text, R"((?i)[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|0x[\da-f]+\.?[\da-f]*p[-+]?\d+))");
  const double real = std::strtod(text.c_str(), nullptr);
  return isWord || (isNumeral && !std::isinf(real)) ? Value::ofReal(real) : cannotConvert(call, Kind::real);
}

Value toBool(const Call& call) {
  if (!call[0].is(Kind::string)) return call[0].is(Kind::boolean) ? call[0] : noOverload();
  if (isAmong(call.text(0), {"1", "t", "T", "true", "True", "TRUE"})) return Value::ofBool(true);
  return isAmong(call.text(0), {"0", "f", "F", "false", "False", "FALSE"}) ? Value::ofBool(false)
                                                                           : cannotConvert(call, Kind::boolean);
}

/// The fewest digits that give the number back, with an exponent from a million on.
std::string realText(double real) {
  if (!std::isfinite(real)) return std::isnan(real) ? "NaN" : real > 0 ? "+Inf" : "-Inf";
  std::string plain = fmt::format("{}", real);
  if (std::abs(real) < 1e21 && std::abs(real) >= 1e6) {
    const std::string_view digits = std::string_view(plain).substr(0, plain.find('e'));
    const std::size_t last = digits.find_last_not_of("0.");
    const auto count = std::ranges::count_if(digits.substr(0, last + 1), isDigit);
    return fmt::format("{:.{}e}", real, count - 1);
  }
  return plain;
}

Value toDuration(const Call& call) {
  const auto nanos = parseDuration(call.text(0));
  return nanos ? Value::ofDuration(*nanos) : cannotConvert(call, Kind::duration);
}

Value toTimestamp(const Call& call) {
  const auto time = parseTimestamp(call.text(0));
  return time ? timestampAt(nanosOf(*time)) : cannotConvert(call, Kind::timestamp);
}

Value sizeOf(const Call& call) {
  const Value& value = call[0];
  if (value.is(Kind::string)) return Value::ofInt(static_cast<std::int64_t>(countCharacters(value.text())));
  if (value.is(Kind::map)) call.evaluation.charge(value.size() / 64);
  for (std::size_t index = 0; value.is(Kind::map) && index < value.size(); ++index) {
    if (const Value key = keyAt(value, index); key.isFault()) return key;
  }
  const bool hasSize = value.is(Kind::bytes) || value.is(Kind::list) || value.is(Kind::map);
  return hasSize ? Value::ofInt(static_cast<std::int64_t>(value.size())) : noOverload();
}

}  // namespace

Value asString(const Value& value, Evaluation& evaluation) {
  switch (value.kind()) {
    case Kind::boolean:
      return Value::ofString(value.isTrue() ? "true" : "false");
    case Kind::integer:
    case Kind::unsignedInteger:
      return evaluation.string(fmt::format("{}", widened(value)));
    case Kind::real:
      return evaluation.string(realText(value.real()));
    case Kind::duration:
      return evaluation.string(durationText(value.integer()));
    case Kind::timestamp:
      return evaluation.string(timestampText(value.timestamp()));
    case Kind::bytes:
      if (!formats::fitsWhole(value.text(), R"([\x00-\x{D7FF}\x{E000}-\x{10FFFF}]*)"))
        return Value::error("invalid UTF-8 in bytes, cannot convert to string");
      [[fallthrough]];
    case Kind::string:
    case Kind::ip:
    case Kind::cidr:
      return Value::ofString(value.text());
    default:
      return noOverload();
  }
}

void declareConversions(Declarations declare) {
  using enum Kind;
  constexpr Function same = [](const Call& call) { return call[0]; };
  declare.global("dyn", {any}, same);
  declare.global("type", {any}, [](const Call& call) { return Value::ofText(type, typeName(call[0].kind())); });
  declare.global("int", {any}, toWhole<integer>);
  declare.global("uint", {any}, toWhole<unsignedInteger>);
  declare.global("double", {any}, toReal);
  declare.global("bool", {any}, toBool);
  declare.global("string", {any}, [](const Call& call) { return asString(call[0], call.evaluation); });
  declare.global("bytes", {bytes}, same);
  declare.global("bytes", {string}, [](const Call& call) { return Value::ofText(bytes, call.text(0)); });
  declare.global("duration", {duration}, same);
  declare.global("duration", {string}, toDuration);
  declare.global("timestamp", {timestamp}, same);
  declare.global("timestamp", {string}, toTimestamp);
  declare.global("timestamp", {integer},
                 [](const Call& call) { return timestampAt(widened(call[0]) * nanosPerSecond); });
  declare.global("size", {any}, sizeOf);
  declare.member("size", {any}, sizeOf);
}

}  // namespace preroll::cel
