#include "cel/syntax/parser.h"

#include <re2/re2.h>

#include <utility>

#include "cel/syntax/lexer.h"
#include "cel/syntax/macros.h"
#include "cel/values/operators.h"
#include "cel/values/tree.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

/// Those of a higher level bind more tightly.
struct Infix {
  std::string_view symbol;
  int level;
  Operator op;
};

constexpr Infix infixes[] = {{"||", 1, Operator::logicalOr}, {"&&", 2, Operator::logicalAnd},
                             {"==", 3, Operator::equal},     {"!=", 3, Operator::notEqual},
                             {"<", 3, Operator::less},       {"<=", 3, Operator::lessOrEqual},
                             {">", 3, Operator::greater},    {">=", 3, Operator::greaterOrEqual},
                             {"in", 3, Operator::in},        {"+", 4, Operator::arithmetic},
                             {"-", 4, Operator::arithmetic}, {"*", 5, Operator::arithmetic},
                             {"/", 5, Operator::arithmetic}, {"%", 5, Operator::arithmetic}};

bool isReserved(std::string_view name) {
  return isAmong(name, {"as", "break", "const", "continue", "else", "for", "function", "if", "import", "let", "loop",
                        "package", "namespace", "return", "var", "void", "while"});
}

/// `a.b.c` for an identifier with selections; empty for anything else.
std::string dottedName(const Expression& expression) {
  if (expression.op == Operator::identifier) return std::string(expression.name);
  if (expression.op != Operator::select || expression.isOptional) return {};
  const std::string outer = dottedName(expression.operands.front());
  return outer.empty() ? outer : fmt::format("{}.{}", outer, expression.name);
}

class Parser {
 public:
  Parser(std::string_view text, Arena& arena) : lexer_(text, arena), arena_(arena), token_(lexer_.next()) {}

  Expression whole() {
    Expression result = expression();
    if (token_.type != Token::Type::end) unexpected("an operator");
    return result;
  }

 private:
  Token take() { return std::exchange(token_, lexer_.next()); }
  bool sees(std::string_view symbol) const { return token_.type == Token::Type::symbol && token_.text == symbol; }
  bool accept(std::string_view symbol) { return sees(symbol) && take().type == Token::Type::symbol; }
  void expect(std::string_view symbol) {
    if (!accept(symbol)) unexpected(quote(symbol));
  }
  Token name() {
    if (token_.type != Token::Type::name) unexpected("a name");
    return take();
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    throw Fault{token_.offset, token_.type == Token::Type::end
                                   ? fmt::format("it ends where {} should follow", wanted)
                                   : fmt::format("{} stands where {} should", quote(token_.text), wanted)};
  }

  static void limitDepth(std::size_t depth, std::size_t offset) {
    if (depth > limits::expressionDepth)
      throw Fault{offset, fmt::format("it is nested deeper than the limit of {}", limits::expressionDepth)};
  }

  /// `levels` is 0 for a node that the server does not count.
  static void attach(Expression& parent, Expression operand, std::size_t levels = 1) {
    parent.height = std::max(parent.height, operand.height + levels);
    limitDepth(parent.height, parent.offset);
    parent.operands.push_back(std::move(operand));
  }

  /// Makes `operand` the first one of a new node, which takes its place.
  static void wrap(Expression& operand, Operator op, const Token& token, std::size_t levels = 1) {
    Expression parent{.op = op, .offset = token.offset, .name = token.text};
    attach(parent, std::move(operand), levels);
    operand = std::move(parent);
  }

  Expression expression() {
    limitDepth(++depth_, token_.offset);
    Expression result = binary(1);
    if (sees("?")) {
      wrap(result, Operator::conditional, take());
      attach(result, binary(1));
      expect(":");
      attach(result, expression());
    }
    --depth_;
    return result;
  }

  Expression binary(int level) {
    Expression left = unary();
    for (const Infix* previous = nullptr;;) {
      const auto* infix = std::ranges::find_if(infixes, [&](const Infix& one) { return sees(one.symbol); });
      if (infix == std::end(infixes) || infix->level < level) return left;
      const std::size_t levels = infix->level <= 2 ? 0 : 1;
      const Token symbol = take();
      if (levels > 0 || infix != std::exchange(previous, infix)) wrap(left, infix->op, symbol, levels);
      attach(left, binary(infix->level + 1), levels);
    }
  }

  /// Two signs of a kind cancel each other.
  Expression unary() {
    if (!sees("!") && !sees("-")) return member(primary());
    const Token sign = take();
    bool isOdd = true;
    bool isAlone = true;
    for (; accept(sign.text); isAlone = false) isOdd = !isOdd;
    const bool isMinus = sign.text == "-";
    const bool isOfNumber = token_.type == Token::Type::integer || token_.value.is(Kind::real);
    if (isMinus && isAlone && isOfNumber) return member(constant(true));
    Expression operand = member(primary());
    if (isOdd) wrap(operand, isMinus ? Operator::negate : Operator::logicalNot, sign, 0);
    return operand;
  }

  Expression constant(bool isNegative) {
    const Token token = take();
    Value value = token.value;
    if (token.type == Token::Type::integer) {
      value = narrowed(Kind::integer, isNegative ? -widened(value) : widened(value));
    } else if (isNegative) {
      value = negate(value);
    }
    if (value.isFault()) throw Fault{token.offset, "this number is too large for an int"};
    return {.offset = token.offset, .literal = value};
  }

  Expression primary() {
    if (token_.type == Token::Type::literal || token_.type == Token::Type::integer) return constant(false);
    if (sees("[") || sees("{")) return aggregate(sees("[") ? Operator::list : Operator::map);
    if (accept("(")) {
      Expression inner = expression();
      expect(")");
      return inner;
    }
    accept(".");
    if (token_.type != Token::Type::name) unexpected("a value");
    const Token word = take();
    if (isReserved(word.text)) throw Fault{word.offset, quote(word.text) + " is a reserved word"};
    Expression result{.op = Operator::identifier, .offset = word.offset, .name = word.text};
    if (sees("(")) call(result, false);
    return result;
  }

  Expression aggregate(Operator op) {
    const std::string_view closer = op == Operator::list ? "]" : "}";
    Expression result{.op = op, .offset = take().offset};
    if (accept(",") && !sees(closer)) unexpected(quote(closer));
    while (!sees(closer)) {
      const bool mayBeLeftOut = accept("?");
      attach(result, op == Operator::message ? Expression{.offset = name().offset} : expression());
      result.operands.back().mayBeLeftOut = mayBeLeftOut;
      if (op != Operator::list) {
        expect(":");
        attach(result, expression());
      }
      if (!accept(",")) break;
    }
    expect(closer);
    return result;
  }

  Expression member(Expression target) {
    while (true) {
      if (accept(".")) {
        selectOrCall(target);
      } else if (sees("[")) {
        wrap(target, Operator::index, take());
        target.isOptional = accept("?");
        attach(target, expression());
        expect("]");
      } else if (const std::string type = sees("{") ? dottedName(target) : ""; !type.empty()) {
        target = aggregate(Operator::message);
        target.name = arena_.copy(type);
      } else {
        return target;
      }
    }
  }

  void selectOrCall(Expression& target) {
    const bool isOptional = accept("?");
    const Token field = name();
    wrap(target, Operator::select, field);
    target.isOptional = isOptional;
    // Only the first names of a chain can be those of a library's function or of a type.
    const std::string dotted = target.height <= 2 ? dottedName(target) : "";
    const bool isCall = sees("(") && !isOptional;
    if (isCall ? !overloadsOf(dotted).empty() : isTypeName(dotted))
      target = {.op = Operator::identifier, .offset = field.offset, .name = arena_.copy(dotted)};
    if (isCall) return call(target, target.op == Operator::select);
    target.property = contains(field.text, "__") ? arena_.copy(unescapedProperty(field.text)) : field.text;
  }

  void call(Expression& result, bool isMember) {
    result.op = Operator::call;
    expect("(");
    if (!sees(")")) {
      do attach(result, expression());
      while (accept(","));
    }
    expect(")");
    if (expandMacro(result, isMember)) return;
    result.overloads = overloadsOf(result.name, isMember ? Style::member : Style::global, result.operands.size());
    if (result.overloads.empty() || !takesPattern(result.name)) return;
    if (const Value& pattern = result.operands[1].literal; pattern.is(Kind::string))
      result.pattern = std::make_shared<RE2>(std::string(pattern.text()), RE2::Quiet);
  }

  Lexer lexer_;
  Arena& arena_;
  Token token_;
  std::size_t depth_ = 0;
};

}  // namespace

Expression parse(std::string_view text, Arena& arena) {
  if (countCharacters(text) > limits::expressionCharacters)
    throw Fault{0, fmt::format("it is longer than the limit of {} characters", limits::expressionCharacters)};
  return Parser(text, arena).whole();
}

}  // namespace preroll::cel
