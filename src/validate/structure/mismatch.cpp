#include "validate/structure/mismatch.h"

#include <algorithm>

#include "manifest/scalar.h"
#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate {
namespace {

using api::Form;

std::string_view describe(Form form) {
  switch (form) {
    case Form::object:
    case Form::map:
      return "a map";
    case Form::list:
      return "a list";
    case Form::boolean:
      return "true or false";
    case Form::int32:
    case Form::int64:
      return "an integer";
    case Form::number:
      return "a number";
    case Form::intOrString:
      return "an integer or a string";
    case Form::quantity:
      return "a quantity";
    default:
      return "a string";
  }
}

std::string adviceFor(const Node& value, Form wanted, bool secret) {
  const std::string_view text = value.text();
  const bool wantsText = describe(wanted) == "a string";
  if (wantsText && value.isScalar()) return secret ? "put it in quotes" : "put it in quotes: " + quote(text);
  if (wantsText && value.isMap()) return R"(if it is text that holds ": " or starts with "{", put it in quotes)";
  if (wanted == Form::list) return R"(write each item on a line of its own after "- ", or put them all in [ ])";
  if ((wanted == Form::object || wanted == Form::map) && value.isList()) {
    return R"(write its fields as "key: value" lines, without "- " in front)";
  }
  if (wanted == Form::object || wanted == Form::map) return R"(write its fields below it, as "key: value" lines)";
  const bool fitsUnquoted =
      wanted == Form::boolean ? text == "true" || text == "false" : parseInteger(text).has_value();
  if (value.isString() && fitsUnquoted)
    return secret ? "take the quotes off" : fmt::format("take the quotes off: {}", text);
  return fmt::format("write {}{}", describe(wanted), wanted == Form::int32 && value.isString() ? ", with no unit" : "");
}

/// Substitution works on the YAML text, so a value has whatever type it then spells.
bool couldTakeForm(std::string_view text, Form wanted) {
  if (isOnlyVariables(text)) return true;
  if (wanted == Form::boolean) {
    const std::string typed = lowercase(text);
    return std::ranges::any_of(std::initializer_list<std::string_view>{"true", "false", "yes", "no", "on", "off"},
                               [&](std::string_view word) { return hasVariable(text) && couldBeEqual(typed, word); });
  }
  const bool isNumeric = wanted == Form::int32 || wanted == Form::int64 || wanted == Form::number;
  return isNumeric && couldFit(text, {"", "0", "1"}, [&](std::string_view filled) {
           const Type type = scalar::typeOf(filled);
           return type == Type::integer || (type == Type::fraction && wanted == Form::number);
         });
}

/// An unknown key is cured only by a variable that could complete a known one.
Cure cureOfKey(std::string_view key, std::span<const std::string_view> known) {
  return cureIf(std::ranges::any_of(known, [&](std::string_view name) { return couldBeEqual(key, name); }), key);
}

}  // namespace

std::string subjectOf(const Node& value, const Findings& findings) {
  if (!value.key().empty()) return quote(value.key());
  const auto line = ancestry(*findings.object().root, value);
  const auto named = std::find_if(line.rbegin(), line.rend(), [](const Node* node) { return !node->key().empty(); });
  return named == line.rend() ? "the object" : "an item of " + quote((*named)->key());
}

std::string shownValue(const Node& value, const Findings& findings) {
  if (findings.object().nearSecret || !value.isScalar()) return "the value";
  return value.isString() ? quote(value.text()) : value.canonicalText();
}

void reportWrongType(const Node& value, Form wanted, Findings& findings) {
  const bool secret = findings.object().nearSecret;
  std::string found = fmt::format("not {}", preroll::describe(value.type()));
  if (value.isScalar() && !value.isNull() && !secret) {
    const std::string written = value.isString() ? quote(value.text()) : std::string(value.text().substr(0, 40));
    found = fmt::format("but {} is {}", written, preroll::describe(value.type()));
  }
  findings.report(
      RuleId::wrongType, value, fmt::format("{} must be {}, {}", subjectOf(value, findings), describe(wanted), found),
      adviceFor(value, wanted, secret), Aim::value, cureIf(couldTakeForm(value.text(), wanted), value.text()));
}

bool reportMisspelling(const Node& parent, const Node& member, std::span<const std::string_view> known,
                       Findings& findings) {
  const auto meant = closest(member.key(), known);
  if (!meant) return false;
  const bool onlyCase = lowercase(*meant) == lowercase(member.key());
  findings.report(RuleId::unknownField, member, "unknown field " + quote(member.key()),
                  fmt::format("did you mean {}?{}", quote(*meant), onlyCase ? " Field names are case-sensitive" : ""),
                  Aim::key, cureOfKey(member.key(), known));
  if (parent.find(*meant) == nullptr) findings.explain(Field(parent)[*meant]);
  return true;
}

void reportUnknown(const Node& member, std::span<const std::string_view> known, Findings& findings) {
  constexpr std::size_t shown = 10;
  std::vector<std::string> names(known.begin(), known.end());
  std::ranges::sort(names);
  const bool lists = !names.empty() && names.size() <= shown;
  findings.report(RuleId::unknownField, member, "unknown field " + quote(member.key()),
                  lists ? "remove it; the fields here are " + listed(names) : "remove it, or check its indentation",
                  Aim::key, cureOfKey(member.key(), known));
}

}  // namespace preroll::validate
