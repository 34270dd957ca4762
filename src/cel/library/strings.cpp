// The functions on strings. Positions count code points.

#include <cstring>

#include "cel/library/library.h"
#include "formats/patterns.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::size_t afterCharacter(std::string_view text, std::size_t offset) {
  do ++offset;
  while (offset < text.size() && isContinuationByte(text[offset]));
  return offset;
}

/// The first byte of that code point, which may be the one after the last.
std::size_t offsetOf(std::string_view text, std::int64_t position) {
  std::size_t offset = 0;
  for (; position > 0 && offset < text.size(); --position) offset = afterCharacter(text, offset);
  return position == 0 ? offset : nowhere;
}

Value positionOf(std::string_view text, std::size_t offset) {
  return Value::ofInt(offset == nowhere ? -1 : static_cast<std::int64_t>(countCharacters(text.substr(0, offset))));
}

/// Takes linear time, which `find` does not promise.
std::size_t search(std::string_view text, std::string_view part, std::size_t from = 0) {
  if (part.empty() || from >= text.size()) return part.empty() ? from : nowhere;
  const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found != nullptr ? static_cast<std::size_t>(static_cast<const char*>(found) - text.data()) : nowhere;
}

Value outOfRange(const Call& call, std::size_t argument) {
  return call.evaluation.error(fmt::format("index out of range: {}", call[argument].integer()));
}

Value charAt(const Call& call) {
  const std::string_view text = call.text(0);
  const std::size_t offset = offsetOf(text, call[1].integer());
  return offset == nowhere ? outOfRange(call, 1)
                           : Value::ofString(text.substr(offset, afterCharacter(text, offset) - offset));
}

template <bool backwards>
Value indexInString(const Call& call) {
  const std::string_view text = call.text(0);
  const std::string_view part = call.text(1);
  if (call.size() > 2 && part.empty()) return call[2];
  if (call.size() > 2 && call[2].integer() < 0) return outOfRange(call, 2);
  const std::size_t from = call.size() > 2 ? offsetOf(text, call[2].integer()) : backwards ? text.size() : 0;
  if (call.size() > 2 && from >= text.size()) return Value::ofInt(-1);
  if (backwards) call.evaluation.chargeText(text.size() * (part.size() / 64));
  return positionOf(text, backwards ? text.rfind(part, from) : search(text, part, from));
}

Value substring(const Call& call) {
  const std::string_view text = call.text(0);
  const std::size_t start = offsetOf(text, call[1].integer());
  const std::size_t end = call.size() > 2 ? offsetOf(text, call[2].integer()) : text.size();
  if (start == nowhere || end == nowhere) return outOfRange(call, start == nowhere ? 1 : 2);
  return start <= end ? Value::ofString(text.substr(start, end - start)) : Value::error("invalid substring range");
}

/// The text around at most `cuts` separators; any number if that is negative. An empty separator stands between any two
/// characters.
std::vector<Value> cut(const Call& call, std::int64_t cuts) {
  std::string_view text = call.text(0);
  const std::string_view separator = call.text(1);
  std::vector<Value> pieces;
  for (; cuts != 0; cuts -= cuts > 0 ? 1 : 0) {
    const std::size_t end = separator.empty() ? afterCharacter(text, 0) : search(text, separator);
    if (end >= text.size()) break;
    call.evaluation.charge(pieces.size() % 2);
    pieces.push_back(Value::ofString(text.substr(0, end)));
    text.remove_prefix(end + separator.size());
  }
  if (!separator.empty() || !text.empty()) pieces.push_back(Value::ofString(text));
  return pieces;
}

Value joinPieces(std::span<const Value> pieces, std::string_view separator, Evaluation& evaluation) {
  std::string text;
  for (const Value& piece : pieces) {
    if (!piece.is(Kind::string)) return noOverload();
    evaluation.chargeText(separator.size() + piece.text().size());
    text.append(&piece == pieces.data() ? "" : separator).append(piece.text());
  }
  return evaluation.string(text);
}

Value splitString(const Call& call) {
  const std::int64_t most = call.size() > 2 ? call[2].integer() : -1;
  return most == 0 ? Value::ofList({}) : call.evaluation.list(cut(call, most > 0 ? most - 1 : -1));
}

Value replace(const Call& call) {
  const std::int64_t most = call.size() > 3 ? call[3].integer() : -1;
  if (most == 0) return call[0];
  if (!call.text(1).empty()) return joinPieces(cut(call, most), call.text(2), call.evaluation);
  // Empty text is also found at both ends.
  std::vector<Value> pieces = cut(call, most > 0 ? most - 1 : -1);
  pieces.insert(pieces.begin(), Value::ofString(""));
  if (most < 0 || std::ssize(pieces) <= most) pieces.push_back(Value::ofString(""));
  return joinPieces(pieces, call.text(2), call.evaluation);
}

Value trim(const Call& call) {
  const auto isSpace = [&](std::string_view character) {
    call.evaluation.charge(1);
    return formats::fitsWhole(character, R"([\t-\r\x{85}\pZ])");
  };
  std::string_view text = call.text(0);
  while (!text.empty() && isSpace(text.substr(0, afterCharacter(text, 0)))) text.remove_prefix(afterCharacter(text, 0));
  while (!text.empty() && isSpace(text.substr(characterStart(text, text.size() - 1))))
    text = text.substr(0, characterStart(text, text.size() - 1));
  return Value::ofString(text);
}

Value upperAscii(const Call& call) {
  std::string text(call.text(0));
  for (char& c : text) c = isLower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return call.evaluation.string(text);
}

}  // namespace

void declareStrings(Declarations declare) {
  using enum Kind;
  declare.member("contains", {string, string},
                 [](const Call& call) { return Value::ofBool(search(call.text(0), call.text(1)) != nowhere); });
  declare.member("startsWith", {string, string},
                 [](const Call& call) { return Value::ofBool(call.text(0).starts_with(call.text(1))); });
  declare.member("endsWith", {string, string},
                 [](const Call& call) { return Value::ofBool(call.text(0).ends_with(call.text(1))); });
  declare.member("charAt", {string, integer}, charAt);
  declare.member("indexOf", {string, string}, indexInString<false>);
  declare.member("indexOf", {string, string, integer}, indexInString<false>);
  declare.member("lastIndexOf", {string, string}, indexInString<true>);
  declare.member("lastIndexOf", {string, string, integer}, indexInString<true>);
  declare.member("lowerAscii", {string},
                 [](const Call& call) { return call.evaluation.string(lowercase(call.text(0))); });
  declare.member("upperAscii", {string}, upperAscii);
  declare.member("replace", {string, string, string}, replace);
  declare.member("replace", {string, string, string, integer}, replace);
  declare.member("split", {string, string}, splitString);
  declare.member("split", {string, string, integer}, splitString);
  declare.member("substring", {string, integer}, substring);
  declare.member("substring", {string, integer, integer}, substring);
  declare.member("trim", {string}, trim);
  declare.member("join", {list}, [](const Call& call) { return joinPieces(call[0].parts(), "", call.evaluation); });
  declare.member("join", {list, string},
                 [](const Call& call) { return joinPieces(call[0].parts(), call.text(1), call.evaluation); });
}

}  // namespace preroll::cel
