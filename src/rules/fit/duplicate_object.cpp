#include "rules/rule.h"

namespace preroll::rules {

void duplicateObject(const Entry& entry, const Context& /*context*/, Findings& findings) {
  if (entry.earlier == nullptr) return;
  const Object& object = *entry.object;
  // Helm creates a hook apart from the release, and deletes it by its own rules.
  const auto isHook = [](const Object& candidate) {
    return bool(candidate["metadata"]["annotations"]["helm.sh/hook"]);
  };
  if (isHook(object) || isHook(*entry.earlier)) return;

  findings.report("duplicate-object", object["metadata"]["name"],
                  fmt::format("{} is already defined at {}: {}", nameOf(object),
                              lineOf(*entry.earlier, (*entry.earlier)["metadata"]["name"]),
                              sameValue(*object.root, *entry.earlier->root)
                                  ? "the two are equal today, but an edit to the first would be undone by the second"
                                  : "each apply writes the first and then replaces it with this one"),
                  "remove one, rename one, or move alternatives into folders of their own");
}

}  // namespace preroll::rules
