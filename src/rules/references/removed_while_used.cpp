#include <set>

#include "rules/changes.h"
#include "rules/reference.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

std::string_view effectOfLosing(std::string_view kind, const Entry& user) {
  if (user.workload == nullptr) return kind == "Service" ? "this backend gets no traffic" : "no upgrade succeeds";
  if (kind == "ServiceAccount") return "running pods lose their access to the API, and new ones are refused";
  return "running pods carry on, but no new one starts";
}

}  // namespace

void removedWhileUsed(const Entry& entry, const Context& context, Warnings& warnings) {
  if (!context.changes.deletesAny() || entry.superseded) return;
  std::set<const Entry*> reported;
  for (const Reference& reference : referencesOf(*entry.object)) {
    const Entry* gone = reference.optional ? nullptr : context.changes.deleted(reference);
    if (gone == nullptr || context.names.mayBeMadeByOperator(reference.name.string()) || !reported.insert(gone).second)
      continue;
    const cluster::Surroundings& surroundings = context.pods.surroundings();
    const Object* other = surroundings.find({"", reference.kind}, gone->manifest->ns, reference.name.string());
    if (other != nullptr && surroundings.isApplied(*other)) continue;
    warnings.report(RuleId::removedWhileUsed, reference.name,
                    fmt::format("{} deletes {} in this change, so {}", name(gone->handling.applier),
                                nameOf(*gone->manifest), effectOfLosing(reference.kind, entry)),
                    fmt::format("keep the {}, or change this reference with it", reference.kind));
  }
}

}  // namespace preroll::rules
