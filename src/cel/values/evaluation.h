#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "cel/values/value.h"
#include "manifest/arena.h"
#include "support/limits.h"

namespace preroll::cel {

/// What the expressions about one object share: memory for their values, and a budget. Not for sharing between threads.
class Evaluation {
 public:
  /// Thrown by `charge`, and caught where an expression's evaluation starts.
  struct TooCostly {};

  /// The units are the server's: one for a step, and one for ten bytes of text.
  void charge(std::size_t cost) {
    spent_ += cost;
    if (spent_ > ceiling_) throw TooCostly();
  }
  void chargeText(std::size_t bytes) { charge(bytes / 10); }

  /// Runs one expression within its own limit. One that goes past it leaves no budget for any other.
  template <typename Run>
  Value withinLimit(const Run& run) {
    const std::size_t outer = ceiling_;
    ceiling_ = std::min(limits::costPerObject, spent_ + limits::costPerExpression);
    Value result;
    try {
      charge(1);
      result = run();
    } catch (const TooCostly&) {
      spent_ = limits::costPerObject;
      result = Value::unknown("more steps than preroll's limit, which is near the server's own");
    }
    ceiling_ = outer;
    return result;
  }

  // These copy what they are given, and charge for it.
  Value text(Kind kind, std::string_view text) {
    chargeText(text.size());
    return Value::ofText(kind, arena_.copy(text));
  }
  Value string(std::string_view value) { return text(Kind::string, value); }
  Value error(std::string_view message) { return text(Kind::error, message); }
  Value list(std::span<const Value> items, const Node* schema = nullptr) { return Value::ofList(keep(items), schema); }
  Value map(std::span<const Value> entries) { return Value::ofMap(keep(entries)); }
  Value optional(const Value& content) { return Value::ofOptional(keep({&content, 1}).data()); }

  /// Gives a member of the record.
  std::function<Value(std::string_view name)> readRecord;
  /// The last node that was reached below a watched value. It is the best guess at what a false rule is about.
  const Node* lastRead = nullptr;

 private:
  std::span<const Value> keep(std::span<const Value> values) {
    if (values.empty()) return {};
    charge(values.size() / 2);
    auto* kept = static_cast<Value*>(arena_.allocate(values.size_bytes()));
    std::uninitialized_copy(values.begin(), values.end(), kept);
    return {kept, values.size()};
  }

  Arena arena_;
  std::size_t spent_ = 0;
  std::size_t ceiling_ = limits::costPerObject;
};

}  // namespace preroll::cel
