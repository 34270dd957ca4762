#include "cel/program.h"

#include <re2/re2.h>

#include <map>
#include <mutex>

#include "cel/syntax/parser.h"
#include "formats/patterns.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

std::optional<std::string> refusalOfFunction(const Expression& call, int minor) {
  if (call.op == Operator::call && call.overloads.empty()) {
    return overloadsOf(call.name).empty()
               ? fmt::format("there is no function or macro {} with these arguments", quote(call.name))
               : fmt::format("{} does not take these arguments", quote(call.name));
  }
  const int since = call.overloads.empty() ? call.since : std::ranges::min(call.overloads, {}, &Overload::since).since;
  if (since > minor)
    return fmt::format("a new expression can use {} only from Kubernetes 1.{}", quote(call.name), since + 1);
  if (call.pattern && formats::isRefusedByGo(*call.pattern))
    return "the pattern is no regular expression of RE2's syntax";
  // The server converts a literal once and for all.
  if (isAmong(call.name, {"int", "uint", "double", "bool", "string", "duration", "timestamp"}) &&
      call.operands.front().op == Operator::literal) {
    Evaluation evaluation;
    if (const Value value = evaluate(call, {}, evaluation); value.is(Kind::error)) return std::string(value.text());
  }
  return std::nullopt;
}

}  // namespace

const Program& Program::of(std::string_view text) {
  static std::mutex lock;
  static std::map<std::string, Program, std::less<>> programs;
  const std::scoped_lock held(lock);
  const auto known = programs.find(text);
  return (known != programs.end() ? known : programs.try_emplace(std::string(text), text).first)->second;
}

Program::Program(std::string_view text) : text_(text) {
  try {
    root_ = parse(text_, arena_);
    std::vector<std::string_view> bound;
    survey(root_, bound);
  } catch (Fault& fault) {
    fault_ = std::move(fault);
  }
}

void Program::survey(const Expression& node, std::vector<std::string_view>& bound) {
  const bool isFree = node.op == Operator::identifier && !isAmong(node.name, bound) && !isTypeName(node.name);
  if (isFree || node.op == Operator::call || node.op == Operator::message || node.since > 0) needs_.push_back(&node);
  if (isFree && !reads(node.name)) variables_.push_back(node.name);
  const std::size_t outer = bound.size();
  for (const Expression& operand : node.operands) {
    survey(operand, bound);
    if (bound.size() == outer) bound.insert(bound.end(), node.variables.begin(), node.variables.end());
  }
  bound.resize(outer);
}

std::optional<Fault> Program::faultAmong(std::span<const std::string_view> variables, int minor) const {
  for (const Expression* need : needs_) {
    if (need->op != Operator::identifier && need->op != Operator::message) {
      if (auto refusal = refusalOfFunction(*need, minor)) return Fault{need->offset, std::move(*refusal)};
    } else if (need->op == Operator::message ? !need->name.starts_with("google.protobuf.")
                                             : !isAmong(need->name, variables)) {
      return Fault{need->offset,
                   fmt::format("{} is not declared{}", quote(need->name), didYouMean(need->name, variables))};
    }
  }
  return fault_;
}

bool Program::reads(std::string_view variable) const { return isAmong(variable, variables_); }

Value Program::run(std::span<const Binding> bindings, Evaluation& evaluation) const {
  if (fault_) return Value::unknown("an expression that does not parse");
  return evaluation.withinLimit([&] { return evaluate(root_, bindings, evaluation); });
}

std::optional<std::string> Program::message(std::span<const Binding> bindings, Evaluation& evaluation) const {
  const Value value = run(bindings, evaluation);
  const std::string_view text = value.is(Kind::string) ? trimmed(value.text()) : "";
  return text.empty() || text.size() > limits::messageBytes || contains(text, "\n") ? std::nullopt
                                                                                    : std::optional<std::string>(text);
}

std::string Program::placeOf(std::size_t offset) const {
  const std::string_view before = std::string_view(text_).substr(0, offset);
  const std::string column = fmt::format("column {}", countCharacters(before.substr(before.rfind('\n') + 1)) + 1);
  return contains(trimmed(text_), "\n") ? fmt::format("line {}, {}", timesIn(before, "\n") + 1, column) : column;
}

std::string Program::describe(const Value& error) const {
  return fmt::format("{}, at {}", cutShort(error.text(), 200), placeOf(error.offset().value_or(0)));
}

std::string Program::excerpt() const {
  std::string text(trimmed(text_));
  RE2::GlobalReplace(&text, *formats::compiledPattern(R"(\s*\n\s*)"), " ");
  return cutShort(text, 160);
}

}  // namespace preroll::cel
