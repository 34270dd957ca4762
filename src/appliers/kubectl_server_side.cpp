// Server-side apply: kubectl sends the whole manifest, and the server merges it by its record of who owns each field.

#include <unordered_map>

#include "api/schema.h"
#include "api/stored.h"
#include "appliers/merge.h"
#include "manifest/reader.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::appliers {
namespace {

void findConflicts(const Node& before, const Node& written, const api::Shape& shape, Findings& findings);

void findConflictsInItems(const Node& before, const Node& written, const api::Shape& shape, Findings& findings) {
  std::unordered_map<std::string, const Node*> old;  // Null for a key that stands twice.
  for (const Node& item : before.children()) {
    const auto [entry, isFirst] = old.try_emplace(api::itemKey(item, shape.uniqueBy), &item);
    if (!isFirst) entry->second = nullptr;
  }
  for (const Node& item : written.children()) {
    const auto found = old.find(api::itemKey(item, shape.uniqueBy));
    if (found == old.end()) continue;
    if (found->second != nullptr) {
      findConflicts(*found->second, item, shape.element(), findings);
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

void findConflicts(const Node& before, const Node& written, const api::Shape& shape, Findings& findings) {
  if (before.type() != written.type()) return;
  if (written.isList() && shape.form == api::Form::list && shape.uniqueBy[0] != '\0') {
    findConflictsInItems(before, written, shape, findings);
  } else if (written.isMap() && shape.form == api::Form::object) {
    for (const Node& child : written.children()) {
      const api::Member* member = shape.find(child.key());
      const Node* old = member != nullptr ? before.find(child.key()) : nullptr;
      if (old != nullptr) findConflicts(*old, child, member->shape(), findings);
    }
  }
}

/// The part of a live value that a `fieldsV1` set names.
Node ownedPart(const Node& value, const Field& set, Arena& arena) {
  if (value.isScalar() || set.members().empty()) return value;
  std::vector<Node> children;
  for (const Node& entry : set.members()) {
    const std::string_view text = entry.key().substr(std::min<std::size_t>(2, entry.key().size()));
    const Node* child = entry.key().starts_with("f:") ? value.find(text) : nullptr;
    if (entry.key().starts_with("k:") && value.isList()) {
      const Manifest key = parseDocuments({}, std::string(text));
      const auto match = std::ranges::find_if(value.children(), [&](const Node& item) {
        return !key.documents.empty() && isWithin(*key.documents.front(), item);
      });
      if (match != value.children().end()) child = &*match;
    }
    if (child != nullptr) children.push_back(ownedPart(*child, entry, arena));
  }
  return Node::container(value.type(), children, arena).withKey(value.key());
}

/// Without a record of an earlier server-side apply, the server takes over what client-side apply owned.
Node ownedFields(const Object& existing, Arena& arena) {
  for (const Field entry : existing["metadata"]["managedFields"].items()) {
    if (entry["operation"].string() == "Apply" && !entry["subresource"] && !entry["fieldsV1"].members().empty()) {
      return ownedPart(*existing.root, entry["fieldsV1"], arena);
    }
  }
  return lastAppliedManifest(existing, arena);
}

class KubectlServerSide final : public Applier {
 public:
  Request request(const Pair& pair, const api::Server& server, Arena& arena) const override {
    return mergeRequest(pair, server, arena, ownedFields);
  }

  void review(const Request& request, Findings& findings) const override {
    const Object& manifest = findings.object();
    if (const Field managed = manifest["metadata"]["managedFields"]) {
      findings.report(RuleId::forbiddenField, managed, "server-side apply does not take managedFields",
                      "remove it: the server keeps that record itself", Aim::key);
    }
    if (request.patches) findConflicts(*request.patches->root, *manifest.root, api::shapeOf(manifest), findings);
  }
};

}  // namespace

const Applier& kubectlServerSide() {
  static const KubectlServerSide applier;
  return applier;
}

}  // namespace preroll::appliers
