#pragma once

#include "api/server.h"
#include "manifest/findings.h"
#include "validate/custom/rule_tree.h"

namespace preroll::validate {

/// A custom resource as its CRD's rules see it, with defaults.
struct RuleInput {
  const Node* object = nullptr;
  const Node* old = nullptr;  ///< Null for a create. It is an unknown value if the server would have to convert it.
  bool isSent = true;         ///< A client-side apply of an unchanged object makes no request.
};

/// Evaluates the rules, and gives whether the server accepts the object. Without `findings` it gives only that.
bool checkRules(const RuleTree& tree, const RuleInput& input, const api::Server& server, Findings* findings);

}  // namespace preroll::validate
