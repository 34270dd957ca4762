#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "manifest/node.h"

namespace preroll {

/// A place in a tree, whether or not anything is there: `spec["strategy"]["type"]` never fails, and a finding can
/// point at it either way. Reads of a missing, null or wrongly typed value give the fallback. Cheap to copy.
class Field {
 public:
  Field() = default;
  Field(const Node& node) : node_(&node) {}

  /// `key` must outlive the field.
  Field operator[](std::string_view key) const;

  /// What is written here, an explicit null included; otherwise nullptr.
  const Node* node() const { return missingCount_ == 0 ? node_ : nullptr; }
  /// This node or, if there is none, its nearest ancestor.
  const Node* nearest() const { return node_; }
  /// The keys that lead from nearest() to this place; only the first three are kept.
  std::span<const std::string_view> missingKeys() const { return {missing_.data(), missingCount_}; }

  Type type() const { return node() != nullptr ? node_->type() : Type::null; }
  /// Present and not null.
  explicit operator bool() const { return type() != Type::null; }

  std::string_view string(std::string_view fallback = {}) const {
    return type() == Type::string ? node_->text() : fallback;
  }
  std::optional<std::int64_t> integer() const { return node() != nullptr ? node_->integer() : std::nullopt; }
  std::int64_t integer(std::int64_t fallback) const { return integer().value_or(fallback); }
  std::optional<bool> boolean() const { return node() != nullptr ? node_->boolean() : std::nullopt; }
  bool isTrue() const { return boolean().value_or(false); }

  /// Nodes convert to fields: `for (const Field port : container["ports"].items())`.
  std::span<const Node> items() const { return type() == Type::list ? node_->children() : std::span<const Node>(); }
  std::span<const Node> members() const { return type() == Type::map ? node_->children() : std::span<const Node>(); }
  /// The key under which this value stands in a map.
  std::string_view key() const {
    if (missingCount_ > 0) return missing_[missingCount_ - 1];
    return node_ != nullptr ? node_->key() : std::string_view();
  }

 private:
  const Node* node_ = nullptr;
  std::size_t missingCount_ = 0;
  std::array<std::string_view, 3> missing_;
};

/// The nodes from `root` down to `node`, both included; empty if it is not in that tree. Searches the tree, which
/// keeps paths off the hot path: only findings need them.
std::vector<const Node*> ancestry(const Node& root, const Node& node);

/// The field's path below `root`.
FieldPath pathOf(const Node& root, const Field& field);

/// The inverse of pathOf. `path` must outlive the field.
Field fieldAt(const Node& root, const FieldPath& path);
Field fieldAt(const Node& root, PathLiteral path);

}  // namespace preroll
