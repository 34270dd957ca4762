#include "appliers/request/server_side.h"

#include <unordered_map>

#include "api/schema.h"
#include "api/stored.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::appliers {
namespace {

void findTwins(const Node& before, const Node& written, const api::Shape& shape, Findings& findings);

void findTwinItems(const Node& before, const Node& written, const api::Shape& shape, Findings& findings) {
  std::unordered_map<std::string, const Node*> old;  // Null for a key that stands twice.
  for (const Node& item : before.children()) {
    const auto [entry, isFirst] = old.try_emplace(api::itemKey(item, shape.uniqueBy), &item);
    if (!isFirst) entry->second = nullptr;
  }
  for (const Node& item : written.children()) {
    const auto found = old.find(api::itemKey(item, shape.uniqueBy));
    if (found == old.end()) continue;
    if (found->second != nullptr) {
      findTwins(*found->second, item, shape.element(), findings);
      continue;
    }
    findings.report(
        RuleId::applyConflict, item,
        fmt::format(
            "the old object has {} twice, so another manager owns it, and server-side apply conflicts with that",
            quote(found->first)),
        "apply this change once with --force-conflicts");
  }
}

void findTwins(const Node& before, const Node& written, const api::Shape& shape, Findings& findings) {
  if (before.type() != written.type()) return;
  if (written.isList() && shape.form == api::Form::list && shape.uniqueBy[0] != '\0') {
    findTwinItems(before, written, shape, findings);
  } else if (written.isMap() && shape.form == api::Form::object) {
    for (const Node& child : written.children()) {
      const api::Member* member = shape.find(child.key());
      const Node* old = member != nullptr ? before.find(child.key()) : nullptr;
      if (old != nullptr) findTwins(*old, child, member->shape(), findings);
    }
  }
}

}  // namespace

void reviewServerSide(const Request& request, const Method& method, Findings& findings) {
  const Object& manifest = findings.object();
  if (const Field managed = manifest["metadata"]["managedFields"]) {
    findings.report(RuleId::forbiddenField, managed, "server-side apply does not take managedFields",
                    "remove it: the server keeps that record itself", Aim::key);
  }
  if (request.patches && !method.forcesConflicts)
    findTwins(*request.patches->root, *manifest.root, api::shapeOf(manifest), findings);
  for (const Conflict& conflict : request.conflicts) {
    findings.report(
        RuleId::applyConflict, conflict.field,
        fmt::format("the manager {} has set this to another value, and server-side apply conflicts with that",
                    quote(conflict.manager)),
        "leave the field out, give it the cluster's value, or apply once with --force-conflicts");
  }
}

}  // namespace preroll::appliers
