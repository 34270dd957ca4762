// `format` and `strings.quote`, as in the version of the strings library that Kubernetes has.

#include <algorithm>
#include <cmath>

#include "cel/library/library.h"
#include "cel/values/containers.h"
#include "cel/values/operators.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

std::string quotedLiteral(std::string_view text) {
  std::string result = withBackslashes(text, "\\\"");
  for (const char* pair : {"\aa", "\bb", "\ff", "\nn", "\rr", "\tt", "\vv"})
    replaceAll(result, {pair, 1}, std::string{'\\', pair[1]});
  return '"' + result + '"';
}

Value wrongClause(char verb, const Value& value, Evaluation& evaluation) {
  return evaluation.error(fmt::format("error during formatting: %{} cannot take {}", verb, typeName(value.kind())));
}

Value displayed(const Value& value, Evaluation& evaluation);

/// An item of a list or a map is shown as it would be written.
Value asItem(const Value& value, Evaluation& evaluation) {
  const Value plain = displayed(value, evaluation);
  if (plain.isFault()) return plain;
  switch (value.kind()) {
    case Kind::string:
    case Kind::bytes:
      return evaluation.string((value.is(Kind::bytes) ? "b" : "") + quotedLiteral(plain.text()));
    case Kind::real:
      return evaluation.string(std::isfinite(value.real()) ? fmt::format("{:.6f}", value.real())
                                                           : quotedLiteral(plain.text()));
    case Kind::duration:
    case Kind::timestamp:
      return evaluation.string(
          fmt::format("{}(\"{}\")", value.is(Kind::duration) ? "duration" : "timestamp", plain.text()));
    default:
      return plain;
  }
}

Value displayed(const Value& value, Evaluation& evaluation) {
  evaluation.charge(1);
  if (value.isFault()) return value;
  if (value.is(Kind::null) || value.is(Kind::type))
    return Value::ofString(value.is(Kind::null) ? "null" : value.text());
  if (!value.is(Kind::list) && !value.is(Kind::map)) return asString(value, evaluation);
  const bool isMap = value.is(Kind::map);
  std::vector<std::pair<std::string_view, std::string_view>> entries;
  for (std::size_t index = 0; index < value.size(); ++index) {
    const Value key = isMap ? asItem(keyAt(value, index), evaluation) : Value::ofString("");
    const Value item = asItem(valueAt(value, index, evaluation), evaluation);
    if (key.isFault() || item.isFault()) return key.isFault() ? key : item;
    entries.emplace_back(key.text(), item.text());
  }
  if (isMap) std::ranges::sort(entries);
  std::string text;
  for (const auto& [key, item] : entries)
    text.append(text.empty() ? "" : ", ").append(key).append(isMap ? ":" : "").append(item);
  return evaluation.string(isMap ? '{' + text + '}' : '[' + text + ']');
}

/// American English, with commas between thousands.
std::string fixedPoint(double real, std::int64_t precision) {
  if (!std::isfinite(real)) return std::isnan(real) ? "NaN" : real > 0 ? "∞" : "-∞";
  std::string text = fmt::format("{:.{}f}", real, precision);
  for (std::size_t at = std::min(text.find('.'), text.size()); at > 3 && isDigit(text[at - 4]); at -= 3)
    text.insert(at - 3, ",");
  return text;
}

Value clause(char verb, std::int64_t precision, const Value& value, Evaluation& evaluation) {
  const bool isWhole = value.is(Kind::integer) || value.is(Kind::unsignedInteger);
  const bool isHex = verb == 'x' || verb == 'X';
  if (verb == 's') return displayed(value, evaluation);
  if (verb == 'f' && value.is(Kind::real)) return evaluation.string(fixedPoint(value.real(), precision));
  if ((verb == 'e' && value.is(Kind::real)) || ((verb == 'e' || verb == 'f') && value.is(Kind::string)))
    return Value::unknown("how the server's locale writes a number");
  if ((isWhole && (isHex || verb == 'd' || verb == 'o' || verb == 'b')) || (verb == 'b' && value.is(Kind::boolean)))
    return evaluation.string(fmt::format(fmt::runtime(std::string{'{', ':', verb, '}'}), widened(value)));
  if (!isHex || !(value.is(Kind::string) || value.is(Kind::bytes))) return wrongClause(verb, value, evaluation);
  std::string digits;
  for (const unsigned char byte : value.text())
    digits += verb == 'x' ? fmt::format("{:02x}", byte) : fmt::format("{:02X}", byte);
  return evaluation.string(digits);
}

Value formatString(const Call& call) {
  constexpr std::int64_t mostDecimals = 100;
  std::string_view rest = call.text(0);
  std::span<const Value> arguments = call[1].parts();
  std::string text;
  for (std::size_t mark = rest.find('%'); mark != std::string_view::npos; mark = rest.find('%')) {
    text += rest.substr(0, mark);
    rest.remove_prefix(mark + 1);
    const std::size_t end = rest.starts_with('.') ? rest.find_first_not_of("0123456789", 1) : 0;
    const auto precision = end > 0 ? parseInteger(rest.substr(1, end - 1)) : 6;
    if (end >= rest.size() || !precision || *precision > mostDecimals)
      return Value::error("could not parse formatting clause");
    if (rest.front() == '%') {
      text += '%';
    } else {
      if (arguments.empty()) return Value::error("error during formatting: too few arguments");
      const Value shown = clause(rest[end], *precision, arguments.front(), call.evaluation);
      if (shown.isFault()) return shown;
      call.evaluation.chargeText(shown.text().size());
      text += shown.text();
      arguments = arguments.subspan(1);
    }
    rest.remove_prefix(end + 1);
  }
  return call.evaluation.string(text.append(rest));
}

}  // namespace

void declareFormatting(Declarations declare) {
  declare.member("format", {Kind::string, Kind::list}, formatString);
  declare.global("strings.quote", {Kind::string},
                 [](const Call& call) { return call.evaluation.string(quotedLiteral(call.text(0))); });
}

}  // namespace preroll::cel
