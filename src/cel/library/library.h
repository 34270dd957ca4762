#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "cel/values/evaluation.h"

namespace re2 {
class RE2;
}

// The functions that Kubernetes declares. Each file of this folder adds one library.
namespace preroll::cel {

inline constexpr std::size_t mostArguments = 4;

/// A member function's target is its first argument. No argument is a fault. One that is declared as a list has its
/// items in `parts()`, and none of those is a fault either.
struct Call {
  std::span<const Value> arguments;
  Evaluation& evaluation;
  const re2::RE2* pattern;  ///< The second argument, if it is a regular expression that has been compiled.

  const Value& operator[](std::size_t index) const { return arguments[index]; }
  std::string_view text(std::size_t index) const { return arguments[index].text(); }
  std::size_t size() const { return arguments.size(); }
};

using Function = Value (*)(const Call& call);

enum class Style : std::uint8_t { global, member };

struct Overload {
  std::string_view name;
  Style style;
  std::vector<Kind> parameters;
  Function function;
  int since;  ///< The minor version of Kubernetes that brought it.
};

/// Collects the overloads of one library.
class Declarations {
 public:
  using Parameters = std::initializer_list<Kind>;

  Declarations(std::vector<Overload>& all, int since) : all_(all), since_(since) {}

  void global(std::string_view name, Parameters parameters, Function function);
  void member(std::string_view name, Parameters parameters, Function function);

 private:
  std::vector<Overload>& all_;
  int since_;
};

using Library = void(Declarations declare);
Library declareConversions, declareTimes, declareOptionals, declareStrings, declareFormatting, declareRegex,
    declareLists, declareSets, declareListTools, declareUrls, declareQuantities, declareNetworks, declareNamedFormats,
    declareSemver;

std::span<const Overload> overloadsOf(std::string_view name);
std::span<const Overload> overloadsOf(std::string_view name, Style style, std::size_t arguments);
bool takesPattern(std::string_view function);

/// Calls the overload that fits the arguments' kinds.
Value dispatch(std::span<const Overload> overloads, std::span<Value> arguments, const re2::RE2* pattern,
               Evaluation& evaluation);

/// What `string()` gives.
Value asString(const Value& value, Evaluation& evaluation);
/// A list of the items, in the order of their keys.
Value sortedBy(std::span<const Value> items, std::span<const Value> keys, Evaluation& evaluation);

/// `compareTo`, `isLessThan` and `isGreaterThan`, for a kind whose order `order` gives as -1, 0 or 1.
template <Kind kind, int (*order)(const Call&)>
void declareOrder(Declarations declare) {
  declare.member("compareTo", {kind, kind}, [](const Call& call) { return Value::ofInt(order(call)); });
  declare.member("isLessThan", {kind, kind}, [](const Call& call) { return Value::ofBool(order(call) < 0); });
  declare.member("isGreaterThan", {kind, kind}, [](const Call& call) { return Value::ofBool(order(call) > 0); });
}

/// Of `isURL` and the like: whether `convert` takes the arguments.
template <Function convert>
Value converts(const Call& call) {
  const Value value = convert(call);
  return value.is(Kind::unknown) ? value : Value::ofBool(!value.isFault());
}

}  // namespace preroll::cel
