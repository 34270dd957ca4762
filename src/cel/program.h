#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "cel/evaluator.h"

namespace preroll::cel {

/// An expression that has been parsed. Safe to share between threads.
class Program {
 public:
  /// Parses each text once for all threads.
  static const Program& of(std::string_view text);

  explicit Program(std::string_view text);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  /// Why it does not parse.
  const std::optional<Fault>& syntaxFault() const { return fault_; }
  /// That, or else why a server refuses it that declares those variables and has the libraries of that minor version.
  /// Types are not checked.
  std::optional<Fault> faultAmong(std::span<const std::string_view> variables, int minor) const;
  bool reads(std::string_view variable) const;

  /// Unknown if it does not parse, or costs too much.
  Value run(std::span<const Binding> bindings, Evaluation& evaluation) const;

  /// The rest of a `messageExpression`'s work: its text, if that is one short line.
  std::optional<std::string> message(std::span<const Binding> bindings, Evaluation& evaluation) const;

  /// "column 7", or "line 2, column 7" in a text of several lines.
  std::string placeOf(std::size_t offset) const;
  /// An error's message with its place.
  std::string describe(const Value& error) const;
  /// On one line, and cut short if it is long.
  std::string excerpt() const;

 private:
  void survey(const Expression& node, std::vector<std::string_view>& bound);

  std::string text_;
  Arena arena_{256};
  Expression root_;
  std::optional<Fault> fault_;
  std::vector<const Expression*> needs_;     ///< What it takes from its surroundings: variables, functions and macros.
  std::vector<std::string_view> variables_;  ///< The names of the first of those, each once.
};

/// A program that is looked up when it is first needed. Safe to share between threads.
class LazyProgram {
 public:
  /// The text must outlive this.
  explicit LazyProgram(std::string_view text) : text_(text) {}
  LazyProgram(const LazyProgram& other) noexcept : text_(other.text_) {}

  const Program& operator*() const {
    if (program_ == nullptr) program_ = &Program::of(text_);
    return *program_;
  }
  const Program* operator->() const { return &**this; }

 private:
  std::string_view text_;
  mutable std::atomic<const Program*> program_ = nullptr;
};

}  // namespace preroll::cel
