#include "manifest/edit.h"

namespace preroll {

namespace {

Node withValueAt(const Field& tree, std::span<const std::string_view> path, const std::optional<Node>& value,
                 Arena& arena) {
  const std::string_view key = path.front();
  Draft draft(tree, arena);
  if (path.size() > 1 && (value || tree[key])) {
    draft.set(key, withValueAt(tree[key], path.subspan(1), value, arena));
  } else if (value) {
    draft.set(key, *value);
  } else {
    draft.erase(key);
  }
  return draft.finish();
}

}  // namespace

Node withValue(const Field& tree, KeyPath path, const std::optional<Node>& value, Arena& arena) {
  return withValueAt(tree, path, value, arena);
}

Object withValue(const Object& object, KeyPath path, const std::optional<Node>& value, Arena& arena) {
  return withRoot(object, withValueAt(*object.root, path, value, arena), arena);
}

Node withMergePatch(const Field& base, const Node& patch, Arena& arena) {
  if (!patch.isMap()) return patch;
  Draft draft(base, arena);
  for (const Node& member : patch.children()) {
    if (member.isNull()) {
      draft.erase(member.key());
    } else {
      draft.set(member.key(), withMergePatch(base[member.key()], member, arena));
    }
  }
  return draft.finish();
}

Object withRoot(const Object& object, const Node& root, Arena& arena) {
  Object result = object;
  result.root = root.storedIn(arena);
  return result;
}

Node withScalars(const Node& container, Arena& arena, const ScalarEdit& edit) {
  std::vector<Node> children;
  for (const Node& child : container.children()) {
    const Node result = child.isScalar() ? edit(child, container) : withScalars(child, arena, edit);
    children.push_back(result.withKey(child.key(), child.keyPosition()));
  }
  return Node::container(container.type(), children, arena, container.position());
}

Field originOf(const Field& field, const Node& edited, const Node& original) {
  if (field.nearest() == nullptr) return field;
  const std::vector<const Node*> trail = ancestry(edited, *field.nearest());
  if (trail.empty()) return field;
  Field origin = original;
  for (std::size_t i = 1; i < trail.size(); ++i) {
    if (trail[i - 1]->isMap()) {
      origin = origin[trail[i]->key()];
      continue;
    }
    // A merge may have put other items in between, so the position tells which item this is.
    const std::span<const Node> items = origin.items();
    const auto index = static_cast<std::size_t>(trail[i] - trail[i - 1]->children().data());
    const bool inPlace = index < items.size() && items[index].position() == trail[i]->position();
    const auto item = inPlace ? items.begin() + static_cast<std::ptrdiff_t>(index)
                              : std::ranges::find(items, trail[i]->position(), &Node::position);
    if (item == items.end()) return origin;
    origin = *item;
  }
  for (const std::string_view key : field.missingKeys()) origin = origin[key];
  return origin;
}

Node withoutPositions(const Node& value, Arena& arena) {
  if (value.isScalar()) return Node::scalar(value.type(), value.text());
  std::vector<Node> children;
  for (const Node& child : value.children()) children.push_back(withoutPositions(child, arena).withKey(child.key()));
  return Node::container(value.type(), children, arena);
}

Node stringNode(std::string_view text, Arena& arena) { return Node::scalar(Type::string, arena.copy(text)); }

}  // namespace preroll
