#include "plan/tree_edit.h"

#include <vector>

#include "api/stored.h"

namespace preroll::plan {
namespace {

Node edited(const Field& tree, std::span<const std::string_view> path, const std::optional<Node>& value, Arena& arena) {
  const std::string_view key = path.front();
  std::vector<Node> members;
  for (const Node& member : tree.members()) {
    if (member.key() != key) members.push_back(member);
  }
  if (path.size() > 1 && (value || tree[key])) {
    members.push_back(edited(tree[key], path.subspan(1), value, arena).withKey(key));
  } else if (value) {
    members.push_back(value->withKey(key));
  }
  return Node::container(Type::map, members, arena, tree ? tree.node()->position() : Position());
}

}  // namespace

Node withValue(const Field& tree, KeyPath path, const std::optional<Node>& value, Arena& arena) {
  return edited(tree, path, value, arena);
}

Object withValue(const Object& object, KeyPath path, const std::optional<Node>& value, Arena& arena) {
  return api::withRoot(object, edited(*object.root, path, value, arena), arena);
}

Node stringNode(std::string_view text, Arena& arena) { return Node::scalar(Type::string, arena.copy(text)); }

}  // namespace preroll::plan
