#pragma once

#include <span>
#include <string_view>

#include "config/settings.h"

namespace preroll::config {

/// How an option takes its value. In the configuration, `list` is a list and `pairs` a map.
enum class Shape { toggle, value, optionalValue, list, pairs };

/// The heading that the help puts an option under.
enum class Group { oldSide, cluster, charts, gates, input, findings, output, general };

/// Which commands take an option.
enum Scope : unsigned {
  forLint = 1,
  forPlan = 2,
  forSimulate = 4,
  forChecks = 3,
  forModel = 6,
  forAll = 7,
  forSnapshot = 32
};

/// One setting, for the command line, the configuration and shell completion alike.
struct Option {
  std::string_view flag;  ///< Without its dashes.
  std::string_view key;   ///< In the configuration; empty if it has none.
  Shape shape;
  Scope scope;
  Group group;
  std::string_view valueName;  ///< Fixed choices are separated by `|`.
  std::string_view help;
  /// Throws Failure with what is wrong with the value. A pair comes as `name=value`.
  void (*apply)(Settings& settings, std::string_view value);

  /// With its dash; empty if it has none.
  std::string_view shortFlag() const;
  bool takesPath() const { return valueName == "PATH" || valueName == "FILE" || valueName == "DIR"; }
  bool needsValue() const { return shape != Shape::toggle && shape != Shape::optionalValue; }
  bool isFor(Command command) const { return (scope & (1U << static_cast<unsigned>(command))) != 0; }
};

std::span<const Option> allOptions();

/// The option with that flag, given without its dashes, or null.
const Option* findOption(std::string_view flag);

}  // namespace preroll::config
