#include "validate/update/twins.h"

#include <unordered_map>

#include "api/schema.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate {
namespace {

void compare(const Node& before, const Node& written, const api::Shape& shape, Findings& findings);

void compareItems(const Node& before, const Node& written, const api::Shape& shape, Findings& findings) {
  std::unordered_map<std::string, const Node*> old;  // Null for a key that stands twice.
  for (const Node& item : before.children()) {
    const auto [entry, isFirst] = old.try_emplace(api::itemKey(item, shape.uniqueBy), &item);
    if (!isFirst) entry->second = nullptr;
  }
  for (const Node& item : written.children()) {
    const auto found = old.find(api::itemKey(item, shape.uniqueBy));
    if (found == old.end()) continue;
    if (found->second != nullptr) {
      compare(*found->second, item, shape.element(), findings);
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

void compare(const Node& before, const Node& written, const api::Shape& shape, Findings& findings) {
  if (before.type() != written.type()) return;
  if (written.isList() && shape.form == api::Form::list && shape.uniqueBy[0] != '\0') {
    compareItems(before, written, shape, findings);
  } else if (written.isMap() && shape.form == api::Form::object) {
    for (const Node& child : written.children()) {
      const api::Member* member = shape.find(child.key());
      const Node* old = member != nullptr ? before.find(child.key()) : nullptr;
      if (old != nullptr) compare(*old, child, member->shape(), findings);
    }
  }
}

}  // namespace

void checkOldTwins(const Update& update) {
  if (update.server.applyMode != api::ApplyMode::serverSide) return;
  const Object& manifest = update.findings.object();
  compare(*update.before.root, *manifest.root, api::findKind(manifest)->shape(), update.findings);
}

}  // namespace preroll::validate
