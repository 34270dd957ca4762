#include "cel/evaluator.h"

#include <cmath>
#include <ranges>

#include "cel/values/containers.h"
#include "cel/values/operators.h"
#include "support/format.h"

namespace preroll::cel {
namespace {

/// A list may be indexed by a number of any type, so long as it is whole.
std::optional<double> positionIn(const Value& index) {
  if (!index.isNumber()) return std::nullopt;
  const double position = index.is(Kind::real) ? index.real() : static_cast<double>(widened(index));
  return std::floor(position) == position ? std::optional(position) : std::nullopt;
}

bool isInOrder(Operator op, std::partial_ordering order) {
  return op == Operator::less          ? order < 0
         : op == Operator::lessOrEqual ? order <= 0
         : op == Operator::greater     ? order > 0
                                       : order >= 0;
}

/// An optional starts a chain only at the chain's root, and a policy's variable is a member of `variables`.
bool isPolicyVariable(const Expression& node) {
  return node.op == Operator::select && !node.isOptional && node.operands.front().op == Operator::identifier &&
         node.operands.front().name == "variables";
}

class Evaluator {
 public:
  Evaluator(std::span<const Binding> bindings, Evaluation& evaluation) : given_(bindings), evaluation_(evaluation) {}

  Value operator()(const Expression& node) {
    if (node.op == Operator::literal) return node.literal;
    evaluation_.charge(1);
    const Value result = apply(node);
    return result.is(Kind::error) ? result.at(node.offset) : result;
  }

 private:
  Value operand(const Expression& node, std::size_t index) { return (*this)(node.operands[index]); }

  Value apply(const Expression& node) {
    switch (node.op) {
      case Operator::identifier:
        return identify(node.name);
      case Operator::call:
        return call(node);
      case Operator::list:
      case Operator::map:
        return aggregate(node);
      case Operator::message:
        return Value::unknown("a type that preroll does not have");
      case Operator::logicalAnd:
      case Operator::logicalOr: {
        Junction junction(node.op == Operator::logicalOr);
        for (const Expression& one : node.operands) {
          if (junction.add((*this)(one))) break;
        }
        return junction.result();
      }
      default:
        const Value first = operand(node, 0);
        return first.isFault() ? first : applyTo(first, node);
    }
  }

  Value applyTo(const Value& first, const Expression& node) {
    switch (node.op) {
      case Operator::select:
      case Operator::has:
        return select(first, node);
      case Operator::logicalNot:
        return first.is(Kind::boolean) ? Value::ofBool(first.isFalse()) : noOverload();
      case Operator::negate:
        return negate(first);
      case Operator::conditional:
        return first.is(Kind::boolean) ? operand(node, first.isTrue() ? 1 : 2) : noOverload();
      case Operator::optionalOr:
      case Operator::optionalOrValue:
        // Policies count on this where the checker cannot see the type: `object.spec.volumes.orValue([])`.
        return first.is(Kind::optional) ? applyToOptional(first, node) : first;
      case Operator::optionalMap:
      case Operator::optionalFlatMap:
        return first.is(Kind::optional) ? applyToOptional(first, node) : noOverload();
      default:
        if (node.op >= Operator::all)
          return first.is(Kind::list) || first.is(Kind::map) ? comprehend(first, node) : noOverload();
        const Value second = operand(node, 1);
        return second.isFault() ? second : applyToBoth(first, second, node);
    }
  }

  Value applyToBoth(const Value& left, const Value& right, const Expression& node) {
    switch (node.op) {
      case Operator::index:
        return reach(left, right, node);
      case Operator::arithmetic:
        return calculate(node.name.front(), left, right, evaluation_);
      case Operator::equal:
        return equal(left, right, evaluation_);
      case Operator::notEqual: {
        const Value same = equal(left, right, evaluation_);
        return same.isFault() ? same : Value::ofBool(same.isFalse());
      }
      case Operator::in:
        if (right.is(Kind::list)) return listHolds(right, left, evaluation_);
        return right.is(Kind::map) ? presenceOf(lookUp(right, left, evaluation_)) : noOverload();
      default:
        if (left.is(Kind::string) || left.is(Kind::bytes)) evaluation_.chargeText(left.text().size());
        const auto order = orderOf(left, right);
        if (!order) return noOverload();
        return *order == std::partial_ordering::unordered ? Value::error("NaN values cannot be ordered")
                                                          : Value::ofBool(isInOrder(node.op, *order));
    }
  }

  static Value presenceOf(const std::optional<Found>& found) {
    return found && !found->isCertain ? found->value : Value::ofBool(found.has_value());
  }

  Value identify(std::string_view name) const {
    for (const Binding& local : std::views::reverse(locals_)) {
      if (local.name == name) return local.value;
    }
    for (const Binding& binding : given_) {
      if (binding.name == name) return binding.value;
    }
    return isTypeName(name) ? Value::ofText(Kind::type, name) : Value::unknown("a name that is not declared");
  }

  Value select(const Value& holder, const Expression& node) {
    const Value& map = holder.is(Kind::optional) && holder.content() != nullptr ? *holder.content() : holder;
    const bool isEscaped = node.property.data() != node.name.data() && hasProperties(map);
    return reach(holder, Value::ofString(isEscaped ? node.property : node.name), node);
  }

  /// Selects, tests or indexes. Once one step of a chain is optional, all later ones are.
  Value reach(const Value& holder, const Value& key, const Expression& node) {
    const bool isChained = holder.is(Kind::optional) && !isPolicyVariable(node.operands.front());
    const bool isLenient = isChained || node.isOptional || node.op == Operator::has;
    const Value container = !isChained ? holder : holder.content() != nullptr ? *holder.content() : Value();
    if (container.isFault()) return container;
    std::optional<Found> found;
    if (container.is(Kind::map)) {
      found = lookUp(container, key, evaluation_);
    } else if (container.is(Kind::record) && key.is(Kind::string)) {
      const Value member = evaluation_.readRecord(key.text());
      found = Found{member, !member.isFault()};
    } else if (container.is(Kind::list)) {
      const auto position = positionIn(key);
      if (!position) return evaluation_.error(fmt::format("unsupported index type '{}' in list", typeName(key.kind())));
      if (*position >= 0 && *position < static_cast<double>(container.size()))
        found = Found{valueAt(container, static_cast<std::size_t>(*position), evaluation_)};
      if (!found && !isLenient) return evaluation_.error(fmt::format("index out of bounds: {}", *position));
    }
    if (node.op == Operator::has) return presenceOf(found);
    if (found) return isLenient && found->isCertain ? evaluation_.optional(found->value) : found->value;
    if (isLenient) return Value::ofOptional(nullptr);
    const Value shown = asString(key, evaluation_);
    return evaluation_.error(fmt::format("no such key: {}", shown.isFault() ? typeName(key.kind()) : shown.text()));
  }

  Value call(const Expression& node) {
    if (node.overloads.empty()) return Value::unknown("a function that preroll does not have");
    std::array<Value, mostArguments> arguments;
    for (std::size_t index = 0; index < node.operands.size(); ++index) {
      arguments[index] = operand(node, index);
      if (arguments[index].isFault()) return arguments[index];
    }
    return dispatch(node.overloads, std::span(arguments).first(node.operands.size()), node.pattern.get(), evaluation_);
  }

  Value aggregate(const Expression& node) {
    const std::size_t stride = node.op == Operator::map ? 2 : 1;
    evaluation_.charge(node.operands.size() / 4);
    std::vector<Value> parts;
    parts.reserve(node.operands.size());
    for (std::size_t index = 0; index < node.operands.size(); index += stride) {
      const Value key = stride == 2 ? operand(node, index) : Value();
      Value value = operand(node, index + stride - 1);
      if (key.isFault() || value.isFault()) return key.isFault() ? key : value;
      if (node.operands[index].mayBeLeftOut) {
        if (!value.is(Kind::optional)) return noOverload();
        if (value.content() == nullptr) continue;
        value = *value.content();
      }
      if (stride == 2) {
        // A key that is written twice keeps its last value.
        for (std::size_t at = 0; at < parts.size(); at += 2) {
          if (equal(parts[at], key, evaluation_).isTrue())
            parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(at),
                        parts.begin() + static_cast<std::ptrdiff_t>(at) + 2);
        }
        if (const auto refusal = refusalOfKey(key, {}, evaluation_)) return *refusal;
        parts.push_back(key);
      }
      parts.push_back(value);
    }
    return stride == 2 ? evaluation_.map(parts) : evaluation_.list(parts);
  }

  Value applyToOptional(const Value& optional, const Expression& node) {
    const Value* content = optional.content();
    if (node.op == Operator::optionalOrValue) return content != nullptr ? *content : operand(node, 1);
    if (node.op == Operator::optionalOr) return content != nullptr ? optional : operand(node, 1);
    if (content == nullptr) return optional;
    locals_.push_back({node.variables.front(), *content});
    const Value result = operand(node, 1);
    locals_.pop_back();
    return node.op == Operator::optionalMap && !result.isFault() ? evaluation_.optional(result) : result;
  }

  /// Calls `visit` with the key, the value of the first variable and that of the body, for each entry that passes the
  /// filter, until it gives true. A fault of the filter comes in the place of the body's value.
  template <typename Visit>
  void forEach(const Value& range, const Expression& node, const Visit& visit) {
    const std::size_t base = locals_.size();
    for (const std::string_view name : node.variables) locals_.push_back({name, {}});
    const bool bindsValue = range.is(Kind::list) || node.variables.size() == 2;
    for (std::size_t index = 0; index < range.size(); ++index) {
      evaluation_.charge(1);
      const Value key = keyAt(range, index);
      locals_[base].value = key;
      if (bindsValue) locals_.back().value = valueAt(range, index, evaluation_);
      Value result = key.isFault() ? key : node.operands.size() == 3 ? operand(node, 1) : Value::ofBool(true);
      if (result.isFalse()) continue;
      result = result.isTrue() ? (*this)(node.operands.back()) : result.isFault() ? result : noOverload();
      if (visit(key, Value(locals_[base].value), result)) break;
    }
    locals_.resize(base);
  }

  Value comprehend(const Value& range, const Expression& node) {
    if (node.op == Operator::all || node.op == Operator::exists) {
      Junction junction(node.op == Operator::exists);
      forEach(range, node, [&](const Value&, const Value&, const Value& result) { return junction.add(result); });
      return junction.result();
    }
    std::vector<Value> parts;
    std::optional<Value> fault;
    forEach(range, node, [&](const Value& key, const Value& first, const Value& result) {
      fault = result.isFault() ? result : collect(node.op, key, first, result, parts);
      return fault.has_value();
    });
    if (fault) return *fault;
    if (node.op == Operator::existsOne) return Value::ofBool(parts.size() == 1);
    if (node.op == Operator::sortBy)
      return range.is(Kind::list) ? sortedBy(itemsOf(range, evaluation_), parts, evaluation_) : noOverload();
    const bool makesMap = node.op == Operator::transformMap || node.op == Operator::transformMapEntry;
    return makesMap ? evaluation_.map(parts) : evaluation_.list(parts);
  }

  /// Adds what one round of a comprehension gives, or says why it cannot.
  std::optional<Value> collect(Operator op, const Value& key, const Value& first, const Value& result,
                               std::vector<Value>& parts) {
    if (op == Operator::existsOne || op == Operator::filter) {
      if (!result.is(Kind::boolean)) return noOverload();
      if (result.isTrue()) parts.push_back(first);
    } else if (op == Operator::transformMapEntry) {
      if (!result.is(Kind::map)) return noOverload();
      for (std::size_t index = 0; index < result.size(); ++index) {
        if (const auto refusal = refusalOfKey(keyAt(result, index), parts, evaluation_)) return refusal;
        parts.insert(parts.end(), {keyAt(result, index), valueAt(result, index, evaluation_)});
      }
    } else {
      if (op == Operator::transformMap) parts.push_back(key);
      parts.push_back(result);
    }
    return std::nullopt;
  }

  std::span<const Binding> given_;
  std::vector<Binding> locals_;
  Evaluation& evaluation_;
};

}  // namespace

Value evaluate(const Expression& expression, std::span<const Binding> bindings, Evaluation& evaluation) {
  return Evaluator(bindings, evaluation)(expression);
}

}  // namespace preroll::cel
