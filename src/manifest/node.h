#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "diagnostics/diagnostic.h"

namespace preroll {

class Arena;

/// A value's type in the JSON that kubectl sends: `yes` is a boolean, and `0644`, `1e3` and `1.0` are integers.
enum class Type : std::uint8_t { null, boolean, integer, fraction, string, list, map };

/// "a string", "an integer", "null".
std::string_view describe(Type type);

/// One value of a document, with its key if it is in a map. Aliases and merge keys are already expanded, and keys
/// are unique, so no two places in a tree share a node. Nodes are immutable views of memory that an Arena owns.
class Node {
 public:
  Node() = default;

  /// `text` must outlive the node, and be a spelling of that type in YAML.
  static Node scalar(Type type, std::string_view text, Position position = {}) {
    Node node;
    node.type_ = type;
    node.data_ = text.data();
    node.size_ = static_cast<std::uint32_t>(text.size());
    node.position_ = position;
    return node;
  }
  /// A list or a map. The children are copied into the arena; their own children are not.
  static Node container(Type type, std::span<const Node> children, Arena& arena, Position position = {});
  static Node emptyMap() { return scalar(Type::map, {}); }

  /// This value as a member of a map. `key` must outlive the node.
  Node withKey(std::string_view key, Position position = {}) const {
    Node member = *this;
    member.key_ = key.data();
    member.keySize_ = static_cast<std::uint32_t>(key.size() & maxKeyBytes);
    member.keyTag_ = tagOf(key) & tagMask;
    member.keyPosition_ = position;
    return member;
  }

  /// A copy of this node in the arena, to serve as a root.
  const Node* storedIn(Arena& arena) const { return container(Type::list, {this, 1}, arena).children().data(); }

  Type type() const { return type_; }
  bool isNull() const { return type_ == Type::null; }
  bool isString() const { return type_ == Type::string; }
  bool isList() const { return type_ == Type::list; }
  bool isMap() const { return type_ == Type::map; }
  bool isScalar() const { return type_ < Type::list; }

  /// A string's value, or any other scalar as it was written. Empty for a list or a map.
  std::string_view text() const {
    return isScalar() ? std::string_view(static_cast<const char*>(data_), size_) : std::string_view();
  }
  /// The value, if the node has that type. An integer beyond 64 bits has none.
  std::optional<std::int64_t> integer() const;
  std::optional<bool> boolean() const;
  /// The value of an integer or a fraction.
  std::optional<double> number() const;
  /// A scalar as kubectl sends it, without quotes: `0x10` gives "16", `yes` "true" and `1.10` "1.1".
  std::string canonicalText() const;

  /// A list's items, or a map's members in the order written. Empty for a scalar.
  std::span<const Node> children() const {
    return isScalar() ? std::span<const Node>() : std::span(static_cast<const Node*>(data_), size_);
  }
  /// A map's member, or null. Takes linear time.
  const Node* find(std::string_view key) const {
    if (!isMap()) return nullptr;
    for (const Node& member : children()) {
      if (member.hasKey(key)) return &member;
    }
    return nullptr;
  }

  std::string_view key() const { return {key_, keySize_}; }
  bool hasKey(std::string_view key) const {
    // The key's text lies far from the node, so a lookup that reads it waits for memory. The tag spares most reads.
    return keySize_ == key.size() && keyTag_ == tagOf(key) && this->key() == key;
  }

  Position position() const { return position_; }
  Position keyPosition() const { return keyPosition_; }

  static constexpr std::size_t maxKeyBytes = (std::size_t{1} << 24) - 1;

 private:
  static constexpr unsigned tagMask = 31;
  static unsigned tagOf(std::string_view key) {
    return key.empty() ? 0 : static_cast<unsigned char>(key.front()) & tagMask;
  }

  const char* key_ = nullptr;
  const void* data_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t keySize_ : 24 = 0;
  std::uint32_t keyTag_ : 5 = 0;
  Type type_ : 3 = Type::null;
  Position position_;
  Position keyPosition_;
};

/// Whether two trees are the same JSON: key order, spelling and positions do not count.
bool sameValue(const Node& a, const Node& b);

/// A digest of a tree, in which the order of a map's keys does not count.
std::size_t hashOfValue(const Node& node);

/// Compact JSON, with members in the order written.
std::string toJson(const Node& node);

/// The text as a JSON string, with its quotes. Go's templates read it the same way.
inline std::string jsonString(std::string_view text) { return toJson(Node::scalar(Type::string, text)); }

}  // namespace preroll
