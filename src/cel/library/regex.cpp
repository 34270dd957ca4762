#include <re2/re2.h>

#include "cel/library/library.h"
#include "formats/patterns.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

using Search = Value (*)(const Call& call, const RE2& pattern);

template <Search run>
Value withPattern(const Call& call) {
  std::optional<RE2> own;
  if (call.pattern == nullptr) {
    own.emplace(std::string(call.text(1)), RE2::Quiet);
    call.evaluation.charge(own->ok() ? 10 + static_cast<std::size_t>(own->ProgramSize())
                                     : limits::costPerExpression / 10);
  }
  const RE2& pattern = own ? *own : *call.pattern;
  if (!pattern.ok())
    return formats::isRefusedByGo(pattern) ? Value::error("error parsing regexp")
                                           : Value::unknown("a pattern that RE2 cannot compile");
  call.evaluation.chargeText(call.text(0).size() * (1 + call.text(1).size() / 16));
  return run(call, pattern);
}

std::optional<std::string_view> nextMatch(std::string_view text, std::size_t from, const RE2& pattern) {
  re2::StringPiece found;
  if (!pattern.Match({text.data(), text.size()}, from, text.size(), RE2::UNANCHORED, &found, 1)) return std::nullopt;
  return std::string_view(found.data(), found.size());
}

Value matches(const Call& call, const RE2& pattern) {
  return Value::ofBool(RE2::PartialMatch({call.text(0).data(), call.text(0).size()}, pattern));
}

Value findFirst(const Call& call, const RE2& pattern) {
  return Value::ofString(nextMatch(call.text(0), 0, pattern).value_or(""));
}

Value findAll(const Call& call, const RE2& pattern) {
  const std::string_view text = call.text(0);
  const std::int64_t most = call.size() > 2 ? call[2].integer() : -1;
  std::vector<Value> all;
  const char* lastEnd = nullptr;
  for (std::size_t from = 0; from <= text.size() && std::ssize(all) != most;) {
    const auto found = nextMatch(text, from, pattern);
    if (!found) break;
    call.evaluation.charge(1 + (text.size() - from) / 4096);
    // An empty match does not count straight after another match.
    if (!found->empty() || all.empty() || found->data() != lastEnd) all.push_back(Value::ofString(*found));
    lastEnd = found->data() + found->size();
    from = static_cast<std::size_t>(lastEnd - text.data()) + (found->empty() ? 1 : 0);
    while (from < text.size() && isContinuationByte(text[from])) ++from;
  }
  return call.evaluation.list(all);
}

}  // namespace

bool takesPattern(std::string_view function) { return isAmong(function, {"matches", "find", "findAll"}); }

void declareRegex(Declarations declare) {
  using enum Kind;
  declare.global("matches", {string, string}, withPattern<matches>);
  declare.member("matches", {string, string}, withPattern<matches>);
  declare.member("find", {string, string}, withPattern<findFirst>);
  declare.member("findAll", {string, string}, withPattern<findAll>);
  declare.member("findAll", {string, string, integer}, withPattern<findAll>);
}

}  // namespace preroll::cel
