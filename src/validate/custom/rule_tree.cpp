#include "validate/custom/rule_tree.h"

namespace preroll::validate {

RuleTree::RuleTree(const Node& root) : schema(&root) {
  const auto keepIfRuled = [](const Node& part, std::vector<RuleTree>& trees) {
    if (RuleTree tree(part); !tree.empty()) trees.push_back(std::move(tree));
  };
  for (const Field keyword : Field(root).members()) {
    if (keyword.key() == "x-kubernetes-validations") {
      for (const Field rule : keyword.items()) rules.push_back({rule, cel::LazyProgram(rule["rule"].string())});
    } else if (keyword.key() == "properties") {
      for (const Node& property : keyword.members()) keepIfRuled(property, properties);
    } else if (keyword.key() == "items" || keyword.key() == "additionalProperties") {
      keepIfRuled(*keyword.node(), elements);
    }
  }
}

}  // namespace preroll::validate
