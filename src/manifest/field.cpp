#include "manifest/field.h"

#include <algorithm>
#include <functional>

#include "support/text.h"

namespace preroll {
namespace {

Position startOf(const Node& node) { return node.keyPosition().line != 0 ? node.keyPosition() : node.position(); }

/// The child in whose text `wanted` was written. Only a guess: aliases, merges and defaults break the order.
const Node* likelyHolder(std::span<const Node> children, const Node& wanted) {
  const Node* first = children.data();
  for (std::size_t size = children.size(); size > 1; size -= size / 2) {
    if (startOf(first[size / 2]) <= startOf(wanted)) first += size / 2;
  }
  return children.empty() ? nullptr : first;
}

bool descend(const Node& from, const Node& wanted, std::vector<const Node*>& trail) {
  trail.push_back(&from);
  if (&from == &wanted) return true;
  const auto children = from.children();
  const std::less<> isBefore;
  if (!isBefore(&wanted, children.data()) && isBefore(&wanted, children.data() + children.size())) {
    trail.push_back(&wanted);
    return true;
  }
  const Node* likely = likelyHolder(children, wanted);
  if (likely != nullptr && descend(*likely, wanted, trail)) return true;
  for (const Node& child : children) {
    if (&child != likely && !child.isScalar() && descend(child, wanted, trail)) return true;
  }
  trail.pop_back();
  return false;
}

/// Whether the path ends in a map whose keys are the user's, not field names.
bool holdsUsersKeys(std::string_view path) {
  constexpr std::string_view maps[] = {
      "labels",          "annotations",    "matchLabels", "nodeSelector", "data",       "stringData",
      "binaryData",      "limits",         "requests",    "hard",         "capacity",   "overhead",
      "default",         "defaultRequest", "max",         "min",          "parameters", "maxLimitRequestRatio",
      "volumeAttributes"};
  return isAmong(path.substr(path.rfind('.') + 1), maps);
}

bool isIdentifier(std::string_view key) {
  return !key.empty() &&
         std::ranges::all_of(key, [](char c) { return isAlphanumeric(c) || c == '_' || c == '-' || c == '$'; });
}

}  // namespace

std::vector<const Node*> ancestry(const Node& root, const Node& node) {
  std::vector<const Node*> trail;
  descend(root, node, trail);
  return trail;
}

void appendKey(std::string& path, std::string_view key) {
  if (!path.empty() && (holdsUsersKeys(path) || !isIdentifier(key))) {
    path.append("[").append(key).append("]");
  } else {
    path.append(path.empty() ? "" : ".").append(key);
  }
}

std::string pathOf(const Node& root, const Field& field) {
  std::string path;
  if (field.nearest() == nullptr) return path;
  const auto trail = ancestry(root, *field.nearest());
  for (std::size_t i = 1; i < trail.size(); ++i) {
    if (trail[i - 1]->isList()) {
      path += '[' + std::to_string(trail[i] - trail[i - 1]->children().data()) + ']';
    } else {
      appendKey(path, trail[i]->key());
    }
  }
  for (const std::string_view key : field.missingKeys()) appendKey(path, key);
  return path;
}

}  // namespace preroll
