#include "api/helm.h"
#include "rules/rule.h"

namespace preroll::rules {

void duplicateObject(const Entry& entry, const Context& context, Warnings& warnings) {
  if (entry.earlier == nullptr) return;
  const Object& object = *entry.manifest;
  const Object& earlier = *entry.earlier->manifest;
  if (context.view.isLoose() && earlier.source != object.source &&
      (areVariants(*earlier.source, *object.source) || context.view.holdsManyAlternatives(entry.place)))
    return;
  // Files that can be applied alone each bring their Namespace.
  if (object.is("", "Namespace") && earlier.source != object.source && sameValue(*object.root, *earlier.root)) return;
  // Of many files with the same object, the first two make the point.
  if (earlier.source != object.source && entry.earlier->earlier != nullptr) return;
  // Helm creates a hook apart from the release, and deletes it by its own rules.
  const auto isHook = [](const Object& candidate) { return bool(candidate.annotation(api::helmHookKey)); };
  if (isHook(object) || isHook(earlier)) return;

  warnings.report(RuleId::duplicateObject, object["metadata"]["name"],
                  fmt::format("{} is already defined at {}: {}", nameOf(object),
                              lineOf(*entry.earlier, earlier["metadata"]["name"]),
                              sameValue(*object.root, *earlier.root)
                                  ? "the two are equal today, but an edit to the first would be undone by the second"
                                  : "each apply writes the first and then replaces it with this one"),
                  "remove one, rename one, or move alternatives into folders of their own");
}

}  // namespace preroll::rules
