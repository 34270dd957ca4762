#include "appliers/ignored_fields.h"

#include <algorithm>

#include "manifest/edit.h"
#include "support/text.h"

namespace preroll::appliers {
namespace {

Node withOldValueAt(const Node& node, const Field& old, std::span<const std::string> path, Arena& arena) {
  const std::string& step = path.front();
  if (node.isMap()) {
    Draft map(node, arena);
    if (path.size() == 1) {
      old[step] ? map.set(step, *old[step].node()) : map.erase(step);
    } else if (const Node* child = node.find(step); child != nullptr && old[step]) {
      map.set(step, withOldValueAt(*child, old[step], path.subspan(1), arena));
    }
    return map.finish();
  }
  if (!node.isList()) return node;
  std::vector<Node> items(node.children().begin(), node.children().end());
  for (std::size_t index = 0; index < std::min(items.size(), old.items().size()); ++index) {
    const bool isMeant = step.empty() || step == std::to_string(index) ||
                         (step.starts_with('=') && Field(items[index])["name"].string() == step.substr(1));
    const Node& was = old.items()[index];
    if (isMeant) items[index] = path.size() == 1 ? was : withOldValueAt(items[index], was, path.subspan(1), arena);
  }
  return Node::container(Type::list, items, arena, node.position());
}

}  // namespace

std::vector<const IgnoredFields*> ignoredFieldsOf(const Object& object, const Delivery& delivery) {
  std::vector<const IgnoredFields*> found;
  for (const IgnoredFields& entry : delivery.ignored) {
    if (isAmong(entry.group, {object.group, "*"}) && isAmong(entry.kind, {object.kind, "*"}) &&
        isAmong(entry.name, {object.name, ""}) && isAmong(entry.ns, {object.ns, ""}))
      found.push_back(&entry);
  }
  return found;
}

Object withOldValues(const Object& manifest, const Object& old, std::span<const IgnoredFields* const> ignored,
                     Arena& arena) {
  Node root = *manifest.root;
  for (const IgnoredFields* entry : ignored) {
    for (const std::vector<std::string>& path : entry->paths) root = withOldValueAt(root, *old.root, path, arena);
  }
  return ignored.empty() ? manifest : withRoot(manifest, root, arena);
}

bool coverReplicas(std::span<const IgnoredFields* const> ignored) {
  const std::vector<std::string> replicas = {"spec", "replicas"};
  return std::ranges::any_of(ignored, [&](const IgnoredFields* entry) {
    return entry->byManager || std::ranges::count(entry->paths, replicas) > 0;
  });
}

}  // namespace preroll::appliers
