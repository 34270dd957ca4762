#include "manifest/object.h"

#include "support/text.h"

namespace preroll {
namespace {

/// Line 0 for a node that was not written, such as a default.
Position writtenAt(const Node& node, Aim aim) {
  const bool atKey = aim == Aim::key || !node.isScalar() || node.isNull() || node.position().line == 0;
  return atKey && node.keyPosition().line != 0 ? node.keyPosition() : node.position();
}

}  // namespace

std::string_view groupOf(std::string_view apiVersion) {
  const std::size_t slash = apiVersion.find('/');
  return slash == std::string_view::npos ? std::string_view() : apiVersion.substr(0, slash);
}

bool isBuiltInGroup(std::string_view group) {
  return group.find('.') == std::string_view::npos || group.ends_with(".k8s.io");
}

std::size_t hashOfName(std::string_view group, std::string_view kind, std::string_view name) {
  const std::hash<std::string_view> hash;
  return (hash(name) * 31 + hash(kind)) * 31 + hash(group);
}

void Object::prefetch() const {
  constexpr std::ptrdiff_t cacheLine = 64;
  constexpr std::ptrdiff_t usualText = 1024;
  constexpr std::ptrdiff_t usualTree = 2048;
  // A root is the last node of its tree to be made, and `apiVersion` stands near the start of the text. A
  // prefetch reads nothing, so it may overshoot.
  const auto* treeEnd = reinterpret_cast<const char*>(root);
  for (std::ptrdiff_t at = 0; at < usualTree; at += cacheLine) __builtin_prefetch(treeEnd - at);
  for (std::ptrdiff_t at = 0; at < usualText && !apiVersion.empty(); at += cacheLine)
    __builtin_prefetch(apiVersion.data() + at);
}

bool Object::isWorkload() const { return group == "apps" && isAmong(kind, workloadKinds); }

ObjectName Object::objectName() const {
  return {std::string(nearSecret ? firstWord(kind) : kind), std::string(ns), std::string(name)};
}

Location Object::locate(const Field& field, Aim aim) const {
  Location location;
  if (source->sourceMap) {
    location = source->sourceMap->trace(*this, field, aim);
  } else {
    const Node& node = field.nearest() != nullptr ? *field.nearest() : *root;
    Position position = writtenAt(node, field.node() != nullptr ? aim : Aim::key);
    if (position.line == 0) {
      position = root->position();
      for (const Node* ancestor : ancestry(*root, node)) {
        if (const Position at = writtenAt(*ancestor, Aim::key); at.line != 0) position = at;
      }
    }
    location = source->locate(position);
  }
  if (nearSecret) location.excerpt = {};
  return location;
}

}  // namespace preroll
