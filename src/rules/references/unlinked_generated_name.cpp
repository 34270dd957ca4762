#include <set>

#include "rules/reference.h"
#include "rules/rule.h"

namespace preroll::rules {

void unlinkedGeneratedName(const Entry& entry, const Context& context, Warnings& warnings) {
  if (context.view.isLoose() || entry.superseded || !context.names.hasGenerated()) return;
  std::set<const Entry*> reported;
  for (const Reference& reference : referencesOf(*entry.object)) {
    const std::string_view name = reference.name.string();
    const Entry* generated = context.names.generatedFrom(reference.kind, name);
    if (generated == nullptr || isProvided(reference, entry, context) || !reported.insert(generated).second) continue;
    warnings.report(RuleId::unlinkedGeneratedName, reference.name,
                    fmt::format("kustomize has named the generated {} {} and left this reference as it was, so it "
                                "names nothing here",
                                reference.kind, quote(generated->object->name)),
                    generated->place.ns != entry.place.ns
                        ? fmt::format("give the generator the namespace of this {}", entry.object->kind)
                    : isBuiltInGroup(entry.object->group)
                        ? "give the generator and this object the same namespace in the overlay that joins them"
                        : "teach kustomize this field with a nameReference under `configurations`");
  }
}

}  // namespace preroll::rules
