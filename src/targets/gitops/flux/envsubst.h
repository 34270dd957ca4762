#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "support/failure.h"

// The `${NAME}` syntax of Flux's postBuild, which is a part of the shell's.
namespace preroll::targets::gitops {

/// Flux cannot read an expression.
class BadSubstitution : public Failure {
 public:
  explicit BadSubstitution(std::string_view start) : Failure("bad substitution"), expression(start) {}

  std::string expression;  ///< Its start, as far as a brace or a space.
};

/// A variable's value, which is empty if it is unset; nothing if it is not known.
using VariableLookup = std::function<std::optional<std::string>(std::string_view name, bool hasDefault)>;

/// The text with its expressions worked out. One that depends on an unknown value stays as written. Throws
/// BadSubstitution, or Failure past a limit.
std::string envsubst(std::string_view text, const VariableLookup& lookup);

}  // namespace preroll::targets::gitops
