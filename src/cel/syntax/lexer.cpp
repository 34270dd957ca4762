#include "cel/syntax/lexer.h"

#include <rapidjson/encodings.h>
#include <rapidjson/stringbuffer.h>

#include <cctype>
#include <cmath>

#include "support/text.h"

namespace preroll::cel {
namespace {

bool isNameCharacter(char c) { return isAlphanumeric(c) || c == '_'; }
bool isHexDigit(char c) { return std::isxdigit(static_cast<unsigned char>(c)) != 0; }

}  // namespace

template <typename Test>
void Lexer::skip(const Test& test) {
  while (at_ < text_.size() && test(text_[at_])) ++at_;
}

void Lexer::skipSpace() {
  while (true) {
    skip([](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f'; });
    if (peek() != '/' || peek(1) != '/') return;
    skip([](char c) { return c != '\n'; });
  }
}

Token Lexer::tokenFrom(std::size_t start, Token::Type type, const Value& value) const {
  return {type, text_.substr(start, at_ - start), start, value};
}

Token Lexer::next() {
  skipSpace();
  const std::size_t start = at_;
  const char first = peek();
  if (at_ == text_.size()) return tokenFrom(start, Token::Type::end);
  if (isDigit(first) || (first == '.' && isDigit(peek(1)))) return number();
  if (isNameCharacter(first)) return word();
  if (first == '"' || first == '\'') return quoted(start, false, false);
  if (isAmong(text_.substr(at_, 2), {"==", "!=", "<=", ">=", "&&", "||"})) {
    at_ += 2;
  } else if (contains("<>[]{}().,-!?:+*/%", text_.substr(at_, 1))) {
    ++at_;
  } else {
    ++at_;
    skip(isContinuationByte);
    throw Fault{start, quote(text_.substr(start, at_ - start)) + " has no meaning here"};
  }
  return tokenFrom(start, Token::Type::symbol);
}

Token Lexer::word() {
  const std::size_t start = at_;
  skip(isNameCharacter);
  const std::string_view name = text_.substr(start, at_ - start);
  if (peek() == '"' || peek() == '\'') {
    const std::string prefix = lowercase(name);
    if (isAmong(prefix, {"r", "b", "br"})) return quoted(start, prefix.ends_with('r'), prefix.starts_with('b'));
  }
  if (name == "true" || name == "false") return tokenFrom(start, Token::Type::literal, Value::ofBool(name == "true"));
  return tokenFrom(start, name == "null" ? Token::Type::literal
                          : name == "in" ? Token::Type::symbol
                                         : Token::Type::name);
}

Token Lexer::number() {
  const std::size_t start = at_;
  const bool isHex = peek() == '0' && peek(1) == 'x' && isHexDigit(peek(2));
  if (isHex) at_ += 2;
  const std::size_t firstDigit = at_;
  skip(isHex ? isHexDigit : isDigit);
  const std::size_t wholeEnd = at_;
  if (!isHex && peek() == '.' && isDigit(peek(1))) {
    ++at_;
    skip(isDigit);
  }
  const std::size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
  if (!isHex && (peek() == 'e' || peek() == 'E') && isDigit(peek(1 + sign))) {
    at_ += 1 + sign;
    skip(isDigit);
  }
  const std::string digits(text_.substr(firstDigit, at_ - firstDigit));
  if (at_ > wholeEnd) {
    const double real = std::strtod(digits.c_str(), nullptr);
    if (std::isinf(real)) throw Fault{start, "this number is too large for a double"};
    return tokenFrom(start, Token::Type::literal, Value::ofReal(real));
  }
  const auto whole = parseUnsigned(digits, isHex ? 16 : 10);
  if (!whole) throw Fault{start, "this number does not fit in 64 bits"};
  const bool isUnsigned = peek() == 'u' || peek() == 'U';
  if (isUnsigned) ++at_;
  return tokenFrom(start, isUnsigned ? Token::Type::literal : Token::Type::integer, Value::ofUint(*whole));
}

Token Lexer::quoted(std::size_t start, bool isRaw, bool isBytes) {
  const std::string_view mark = text_.substr(at_, peek(1) == peek() && peek(2) == peek() ? 3 : 1);
  at_ += mark.size();
  std::string text;
  while (!text_.substr(at_).starts_with(mark)) {
    const char c = peek();
    if (at_ >= text_.size() || (mark.size() == 1 && (c == '\n' || c == '\r')))
      throw Fault{start, "this string has no end"};
    ++at_;
    if (c == '\\' && !isRaw) {
      escape(isBytes, text);
    } else if (c != '\r' || peek() != '\n') {
      text += c == '\r' ? '\n' : c;
    }
  }
  at_ += mark.size();
  return tokenFrom(start, Token::Type::literal, Value::ofText(isBytes ? Kind::bytes : Kind::string, arena_.copy(text)));
}

void Lexer::escape(bool isBytes, std::string& text) {
  const std::size_t start = at_ - 1;
  const char letter = peek();
  if (const std::size_t simple = std::string_view(R"(abfnrtv\?"'`)").find(letter); simple != std::string_view::npos) {
    text += "\a\b\f\n\r\t\v\\?\"'`"[simple];
    ++at_;
    return;
  }
  const bool isOctal = letter >= '0' && letter <= '3';
  const bool isByte = isOctal || letter == 'x' || letter == 'X';
  const std::size_t size = isOctal ? 3 : isByte ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
  const std::string_view digits = size > 0 ? text_.substr(at_ + (isOctal ? 0 : 1), size) : "";
  const auto code = digits.size() == size ? parseUnsigned(digits, isOctal ? 8 : 16) : std::nullopt;
  if (!code || *code > 0x10FFFF || (*code >= 0xD800 && *code < 0xE000) || (isBytes && !isByte))
    throw Fault{start, "this is no escape; write two backslashes for one, or put r before the string"};
  at_ += size + (isOctal ? 0 : 1);
  if (isBytes) {
    text += static_cast<char>(*code);
    return;
  }
  rapidjson::StringBuffer encoded;
  rapidjson::UTF8<>::Encode(encoded, static_cast<unsigned>(*code));
  text.append(encoded.GetString(), encoded.GetSize());
}

}  // namespace preroll::cel
