// The keywords that bound a single value.

#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "formats/patterns.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/custom/conformer.h"
#include "validate/structure/mismatch.h"

namespace preroll::validate {
namespace {

std::optional<double> numberIn(const Field& field) { return field ? field.node()->number() : std::nullopt; }

}  // namespace

bool Conformer::checkEnum(const Node& value, const Field& allowed) {
  const auto choices = allowed.items();
  steps_ += choices.size() / 16;
  if (choices.empty() || std::ranges::any_of(choices, [&](const Node& one) { return sameValue(one, value); }))
    return true;
  return fail(RuleId::unsupportedValue, value, [&](const std::string& subject) {
    std::vector<std::string> names;
    for (const Node& choice : choices.first(std::min<std::size_t>(choices.size(), 20))) {
      names.push_back(choice.isString() ? quote(choice.text()) : toJson(choice).substr(0, 60));
    }
    if (names.size() < choices.size()) names.emplace_back("another that the schema lists");
    return std::pair(fmt::format("{} cannot be {}", subject, shownValue(value, *findings_)),
                     "use " + listed(names, "or"));
  });
}

bool Conformer::checkSize(const Node& value, std::size_t size, const Field& least, const Field& most,
                          std::string_view unit) {
  const auto count = static_cast<std::int64_t>(size);
  const bool tooFew = count < least.integer(0);
  if (!tooFew && count <= most.integer(count)) return true;
  return fail(RuleId::outOfRange, value, [&](const std::string& subject) {
    return std::pair(fmt::format("{} has {}", subject, counted(count, unit)),
                     tooFew ? fmt::format("it needs at least {}", least.integer(0))
                            : fmt::format("it may have at most {}", most.integer(0)));
  });
}

bool Conformer::checkNumber(const Node& value, const Field& schema) {
  const double number = value.number().value_or(0);
  // To compare an integer, the server cuts the fraction off the schema's number.
  const auto asCompared = [&](double given) { return value.integer() ? std::trunc(given) : given; };
  std::string wanted;
  const auto bound = [&](std::string_view key, std::string_view exclusiveKey, double side, std::string_view inclusive,
                         std::string_view exclusive) {
    // Draft 4 has a flag beside the bound, and later drafts a bound of its own.
    const auto own = numberIn(schema[exclusiveKey]);
    const auto limit = own ? own : numberIn(schema[key]);
    const bool strict = own || schema[exclusiveKey].isTrue();
    if (limit && (side * number > side * asCompared(*limit) || (strict && number == asCompared(*limit)))) {
      wanted = fmt::format("{} {}", strict ? exclusive : inclusive, asCompared(*limit));
    }
  };
  bound("minimum", "exclusiveMinimum", -1, "at least", "above");
  bound("maximum", "exclusiveMaximum", 1, "at most", "below");
  if (const double step = numberIn(schema["multipleOf"]).value_or(0); step > 0) {
    const double factor = asCompared(step);
    if (factor == 0) {
      wanted = fmt::format("a fraction: the server takes no whole number as a multiple of {}", step);
    } else if (std::abs(std::remainder(number / factor, 1)) > 1e-6) {
      wanted = fmt::format("a multiple of {}", factor);
    }
  }
  if (wanted.empty()) return true;
  return fail(RuleId::outOfRange, value, [&](const std::string& subject) {
    return std::pair(fmt::format("{} cannot be {}", subject, shownValue(value, *findings_)), "it must be " + wanted);
  });
}

bool Conformer::checkScalar(const Node& value, const Field& schema) {
  if (value.type() == Type::integer || value.type() == Type::fraction) return checkNumber(value, schema);
  if (!value.isString()) return true;
  const std::string_view text = value.text();
  steps_ += text.size() / 64;
  if (!checkSize(value, countCharacters(text), schema["minLength"], schema["maxLength"], "character")) return false;

  std::string wanted;
  if (const std::string_view source = schema["pattern"].string(); !source.empty()) {
    const RE2* pattern = formats::compiledPattern(source);
    if (pattern == nullptr) {
      leaveOpen("has a pattern that RE2 cannot compile");
    } else if (!RE2::PartialMatch(re2::StringPiece(text.data(), text.size()), *pattern)) {
      wanted = fmt::format("it must match {}", source.substr(0, 300));
    }
  }
  const std::string_view format = schema["format"].string();
  const Match formatted = formats::matchFormat(text, format);
  if (formatted == Match::unknown) leaveOpen("asks for a format that could not be judged for this value");
  if (formatted == Match::no) wanted = fmt::format("it must have the format {}", format);
  if (wanted.empty()) return true;
  return fail(RuleId::invalidValue, value, [&](const std::string& subject) {
    return std::pair(fmt::format("{} cannot be {}", subject, shownValue(value, *findings_)), wanted);
  });
}

}  // namespace preroll::validate
