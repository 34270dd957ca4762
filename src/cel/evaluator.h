#pragma once

#include <span>

#include "cel/syntax/expression.h"

namespace preroll::cel {

struct Binding {
  std::string_view name;
  Value value;
};

/// Throws Evaluation::TooCostly. A name that has no binding or no function is unknown, since a later version of
/// Kubernetes may have it.
Value evaluate(const Expression& expression, std::span<const Binding> bindings, Evaluation& evaluation);

}  // namespace preroll::cel
