#pragma once

#include <string_view>

#include "cel/syntax/expression.h"
#include "manifest/arena.h"

namespace preroll::cel {

struct Token {
  enum class Type : std::uint8_t {
    end,
    symbol,  ///< Punctuation, or the word `in`.
    name,
    integer,  ///< Its value is a uint, since it fits an int or not depending on its sign.
    literal,
  };

  Type type = Type::end;
  std::string_view text;
  std::size_t offset = 0;
  Value value = {};
};

/// Gives one token at a time. Throws Fault.
class Lexer {
 public:
  /// The text of strings goes into the arena.
  Lexer(std::string_view text, Arena& arena) : text_(text), arena_(arena) {}

  Token next();

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  template <typename Test>
  void skip(const Test& test);
  void skipSpace();
  Token tokenFrom(std::size_t start, Token::Type type, const Value& value = {}) const;
  Token word();
  Token number();
  Token quoted(std::size_t start, bool isRaw, bool isBytes);
  void escape(bool isBytes, std::string& text);

  std::string_view text_;
  Arena& arena_;
  std::size_t at_ = 0;
};

}  // namespace preroll::cel
