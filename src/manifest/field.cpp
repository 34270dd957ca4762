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

Field fieldAtText(const Node& root, std::string_view path) {
  Field field = root;
  while (!path.empty()) {
    const bool bracketed = path.front() == '[';
    if (bracketed || path.front() == '.') path.remove_prefix(1);
    const std::string_view step = path.substr(0, path.find_first_of(bracketed ? "]" : ".["));
    path.remove_prefix(std::min(path.size(), step.size() + (bracketed ? 1 : 0)));
    const auto index = bracketed && field.type() != Type::map ? parseInteger(step) : std::nullopt;
    if (!index) {
      field = field[step];
    } else if (static_cast<std::size_t>(*index) < field.items().size()) {
      field = field.items()[*index];
    } else {
      break;
    }
  }
  return field;
}

}  // namespace

Field Field::operator[](std::string_view key) const {
  const Node* member = node() != nullptr ? node_->find(key) : nullptr;
  Field result;  // The only one returned, so it is built in place. A copy of *this costs 3% of a large run.
  result.node_ = member != nullptr ? member : node_;
  if (member == nullptr) {
    if (missingCount_ > 0) result.missing_ = missing_;
    if (missingCount_ < missing_.size()) result.missing_[missingCount_] = key;
    result.missingCount_ = std::min(missingCount_ + 1, missing_.size());
  }
  return result;
}

std::vector<const Node*> ancestry(const Node& root, const Node& node) {
  std::vector<const Node*> trail;
  descend(root, node, trail);
  return trail;
}

FieldPath pathOf(const Node& root, const Field& field) {
  FieldPath path;
  if (field.nearest() == nullptr) return path;
  const auto trail = ancestry(root, *field.nearest());
  for (std::size_t i = 1; i < trail.size(); ++i) {
    const Node& parent = *trail[i - 1];
    path = parent.isList() ? path.item(trail[i] - parent.children().data()) : path.member(trail[i]->key());
  }
  for (const std::string_view key : field.missingKeys()) path = path.member(key);
  return path;
}

Field fieldAt(const Node& root, const FieldPath& path) { return fieldAtText(root, path.text()); }

Field fieldAt(const Node& root, PathLiteral path) { return fieldAtText(root, path.text()); }

}  // namespace preroll
