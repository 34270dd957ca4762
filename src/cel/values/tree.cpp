#include "cel/values/tree.h"

#include "cel/values/time.h"
#include "manifest/unknown_value.h"
#include "manifest/variables.h"
#include "support/base64.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

std::string_view keywordOf(const Node* schema, std::string_view key) {
  const Node* value = schema != nullptr ? schema->find(key) : nullptr;
  return value != nullptr ? value->text() : std::string_view();
}

Value formatted(std::string_view text, std::string_view format, Evaluation& evaluation) {
  std::optional<Value> value;
  if (format == "duration") {
    if (const auto nanos = parseSchemaDuration(text)) value = Value::ofDuration(*nanos);
  } else if (format == "date" || format == "date-time") {
    const auto time = parseTimestamp(format == "date" ? fmt::format("{}T00:00:00Z", text) : std::string(text));
    if (time) value = Value::ofTimestamp(*time);
  } else if (format == "byte") {
    if (const auto bytes = decodeBase64(text)) value = evaluation.text(Kind::bytes, *bytes);
  } else {
    return Value::ofString(text);
  }
  evaluation.chargeText(text.size());
  return value.value_or(Value::unknown("a value in a rare spelling of its format"));
}

}  // namespace

Value valueOf(const Node& node, const Node* schema, Evaluation& evaluation, bool isWatched) {
  if (isWatched) evaluation.lastRead = &node;
  switch (node.type()) {
    case Type::null:
      return {};
    case Type::boolean:
      return Value::ofBool(*node.boolean());
    case Type::integer:
      if (const auto exact = node.integer(); exact && keywordOf(schema, "type") != "number")
        return Value::ofInt(*exact);
      [[fallthrough]];
    case Type::fraction:
      return Value::ofReal(node.number().value_or(0));
    case Type::string:
      break;
    default:
      return Value::ofTree(node, schema, isWatched);
  }
  const std::string_view text = node.text();
  evaluation.charge(text.size() / 1024);
  if (const std::string_view what = whatIsUnknown(node); !what.empty()) return Value::unknown(what);
  if (hasVariable(text)) return Value::unknown("a variable without a value, or an encrypted value");
  return formatted(text, keywordOf(schema, "format"), evaluation);
}

std::string unescapedProperty(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> escapes[] = {
      {"__underscores__", "__"}, {"__dot__", "."}, {"__dash__", "-"}, {"__slash__", "/"}};
  const auto escapeAt = [&](std::string_view rest) {
    return std::ranges::find_if(escapes, [&](const auto& escape) { return rest.starts_with(escape.first); });
  };
  // A reserved word is written as `__namespace__`.
  if (name.size() > 4 && name.starts_with("__") && name.find("__", 2) == name.size() - 2 &&
      escapeAt(name) == std::end(escapes))
    return std::string(name.substr(2, name.size() - 4));
  std::string key;
  while (!name.empty()) {
    const auto* escape = escapeAt(name);
    key += escape != std::end(escapes) ? escape->second : name.substr(0, 1);
    name.remove_prefix(escape != std::end(escapes) ? escape->first.size() : 1);
  }
  return key;
}

}  // namespace preroll::cel
