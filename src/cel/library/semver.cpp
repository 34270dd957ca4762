// Semantic versions. A value holds its text without the build, which takes no part in any comparison.

#include <re2/re2.h>

#include "cel/library/library.h"
#include "cel/values/operators.h"
#include "formats/patterns.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

/// Takes off a `v` and leading zeros, and adds the numbers that are left out.
std::string normalised(std::string_view written) {
  std::string text(written.substr(written.starts_with('v') ? 1 : 0));
  for (const char* before : {R"(^()0+(\d))", R"(^(\d+\.)0+(\d))", R"(^(\d+\.\d+\.)0+(\d))"})
    RE2::Replace(&text, *formats::compiledPattern(before), R"(\1\2)");
  while (formats::fitsWhole(text, R"(\d+(\.\d+)?)")) text += ".0";
  return text;
}

std::vector<std::string_view> numbersOf(std::string_view version) {
  return split(version.substr(0, version.find('-')), '.');
}

Value toSemver(const Call& call) {
  static const std::string pattern = fmt::format(R"({0}\.{0}\.{0}(-{1}(\.{1})*)?(\+[-[:alnum:]]+(\.[-[:alnum:]]+)*)?)",
                                                 R"((0|[1-9]\d*))", R"((0|[1-9]\d*|\d*[-A-Za-z][-[:alnum:]]*))");
  call.evaluation.chargeText(call.text(0).size());
  const std::string text = call.size() > 1 && call[1].isTrue() ? normalised(call.text(0)) : std::string(call.text(0));
  const std::string_view version = std::string_view(text).substr(0, text.find('+'));
  const auto fits = [](std::string_view number) { return parseUnsigned(number).has_value(); };
  const bool isValid = formats::fitsWhole(text, pattern) && std::ranges::all_of(numbersOf(version), fits);
  return isValid ? call.evaluation.text(Kind::semver, version) : Value::error("this is no semantic version");
}

/// Numbers come before words, and have no leading zeros.
bool identifierIsLess(std::string_view left, std::string_view right) {
  const auto rank = [](std::string_view part) {
    return std::pair(std::ranges::all_of(part, isDigit) ? part.size() : std::string_view::npos, part);
  };
  return rank(left) < rank(right);
}

bool versionIsLess(std::string_view left, std::string_view right) {
  if (numbersOf(left) != numbersOf(right))
    return std::ranges::lexicographical_compare(numbersOf(left), numbersOf(right), identifierIsLess);
  if (!contains(left, "-") || !contains(right, "-")) return contains(left, "-");
  const auto preRelease = [](std::string_view version) { return split(version.substr(version.find('-') + 1), '.'); };
  return std::ranges::lexicographical_compare(preRelease(left), preRelease(right), identifierIsLess);
}

int orderOfVersions(const Call& call) {
  return call.text(0) == call.text(1) ? 0 : versionIsLess(call.text(0), call.text(1)) ? -1 : 1;
}

template <std::size_t index>
Value numberOfVersion(const Call& call) {
  return narrowed(Kind::integer, *parseUnsigned(numbersOf(call.text(0))[index]));
}

}  // namespace

void declareSemver(Declarations declare) {
  using enum Kind;
  declare.global("semver", {string}, toSemver);
  declare.global("semver", {string, boolean}, toSemver);
  declare.global("isSemver", {string}, converts<toSemver>);
  declare.global("isSemver", {string, boolean}, converts<toSemver>);
  declare.member("major", {semver}, numberOfVersion<0>);
  declare.member("minor", {semver}, numberOfVersion<1>);
  declare.member("patch", {semver}, numberOfVersion<2>);
  declareOrder<semver, orderOfVersions>(declare);
}

}  // namespace preroll::cel
