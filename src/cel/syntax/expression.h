#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cel/library/library.h"

namespace preroll::cel {

enum class Operator : std::uint8_t {
  literal,
  identifier,
  select,
  has,
  index,
  call,  ///< A member function's target is its first operand.
  list,
  map,      ///< Keys and values take turns.
  message,  ///< `Name{…}`, which only mutating policies can make.
  logicalNot,
  negate,
  logicalAnd,  ///< With any number of operands, as is the next.
  logicalOr,
  conditional,
  equal,
  notEqual,
  less,
  lessOrEqual,
  greater,
  greaterOrEqual,
  in,
  arithmetic,  ///< Its name is its symbol.
  optionalOr,
  optionalOrValue,
  // These bind a variable or two. Their operands are a range, then perhaps a filter, and then a body.
  all,
  exists,
  existsOne,
  filter,
  transformList,
  transformMap,
  transformMapEntry,
  sortBy,
  optionalMap,
  optionalFlatMap,
};

/// A node of the syntax tree. Its texts live in its program.
struct Expression {
  Operator op = Operator::literal;
  bool isOptional = false;    ///< Of `a.?b` and `a[?b]`.
  bool mayBeLeftOut = false;  ///< An item or a key that is written after `?` in a list or a map.
  int since = 0;              ///< The minor version of Kubernetes that brought a macro.
  std::size_t offset = 0;     ///< In the expression's text.
  std::size_t height = 0;     ///< As the server counts it: operators of one or two characters, calls and selections.
  std::string_view name = {};
  std::string_view property = {};  ///< A selection's name without its escapes.
  std::vector<std::string_view> variables = {};
  Value literal = {};
  std::span<const Overload> overloads = {};
  std::shared_ptr<const re2::RE2> pattern = {};  ///< A call's regular expression, if that is a literal.
  std::vector<Expression> operands = {};
};

/// Why an expression is refused.
struct Fault {
  std::size_t offset = 0;
  std::string message;
};

}  // namespace preroll::cel
