#pragma once

#include <vector>

#include "cel/program.h"
#include "manifest/field.h"

namespace preroll::validate {

/// An item of `x-kubernetes-validations`.
struct SchemaRule {
  Field written;
  cel::LazyProgram program;
};

/// The parts of a schema that have rules, at their own level or below.
struct RuleTree {
  const Node* schema = nullptr;
  std::vector<SchemaRule> rules;
  std::vector<RuleTree> properties;  ///< Each has its key in `schema`.
  std::vector<RuleTree> elements;    ///< At most one: for a list's items, or a map's values.

  explicit RuleTree(const Node& root);
  bool empty() const { return rules.empty() && properties.empty() && elements.empty(); }
};

}  // namespace preroll::validate
