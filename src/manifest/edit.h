#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "manifest/arena.h"
#include "manifest/object.h"

namespace preroll {

// Nodes never change, so an edit makes a new tree in an arena. It shares what it leaves alone with the old tree, and
// what came from a file keeps its position.

/// A map that is being put together, since nodes themselves never change. Keys and texts must outlive the result.
class Draft {
 public:
  /// Starts with the members of `map`, if it is one.
  Draft(const Field& map, Arena& arena) : arena_(arena) { restart(map); }

  /// Starts again with another map, and keeps the memory.
  void restart(const Field& map) {
    members.assign(map.members().begin(), map.members().end());
    position_ = map.node() != nullptr ? map.node()->position() : Position();
  }

  /// Valid until the next change.
  Field operator[](std::string_view key) const {
    const std::size_t at = indexOf(key);
    return at < members.size() ? Field(members[at]) : Field();
  }
  void erase(std::string_view key) {
    std::erase_if(members, [&](const Node& member) { return member.hasKey(key); });
  }
  void set(std::string_view key, const Node& value) {
    if (const std::size_t at = indexOf(key); at < members.size()) {
      members[at] = value.withKey(key, members[at].keyPosition());
    } else {
      members.push_back(value.withKey(key));
    }
  }

  /// Has `change` edit a draft of the map under `key`, which need not be there yet.
  template <typename Change>
  void edit(std::string_view key, const Change& change) {
    Draft child((*this)[key], arena_);
    change(child);
    set(key, child.finish());
  }
  /// The same for each item of the list under `key`, if it has any.
  template <typename Change>
  void editItems(std::string_view key, const Change& change) {
    const Field list = (*this)[key];
    if (list.items().empty()) return;
    std::vector<Node> items;
    for (const Field item : list.items()) {
      Draft draft(item, arena_);
      change(draft);
      items.push_back(draft.finish());
    }
    set(key, Node::container(Type::list, items, arena_, list.node()->position()));
  }

  /// Adds items to the list under `key`, which need not be there yet.
  void extend(std::string_view key, std::span<const Node> more) {
    if (more.empty()) return;
    const std::span<const Node> known = (*this)[key].items();
    std::vector<Node> items(known.begin(), known.end());
    items.insert(items.end(), more.begin(), more.end());
    set(key, Node::container(Type::list, items, arena_));
  }
  /// Sets a member to a copy of the text.
  void setText(std::string_view key, std::string_view text) { set(key, Node::scalar(Type::string, arena_.copy(text))); }

  /// Sets a member that is absent.
  void fill(std::string_view key, const Node& value) {
    if (!(*this)[key]) set(key, value);
  }
  void fill(std::string_view key, std::string_view text) { fill(key, Node::scalar(Type::string, text)); }
  void fill(std::string_view key, const Field& value) {
    if (value) fill(key, *value.node());
  }

  /// The same for each member of `map`.
  void fillFrom(const Field& map) {
    std::erase_if(members, [](const Node& member) { return member.isNull(); });
    std::set<std::string_view> present;
    for (const Node& member : members) present.insert(member.key());
    for (const Node& member : map.members()) {
      if (!present.contains(member.key())) members.push_back(member.withKey(member.key()));
    }
  }

  Arena& arena() const { return arena_; }
  Node finish() const { return Node::container(Type::map, members, arena_, position_); }

  std::vector<Node> members;

 private:
  std::size_t indexOf(std::string_view key) const {
    std::size_t at = 0;
    while (at < members.size() && !members[at].hasKey(key)) ++at;
    return at;
  }

  Arena& arena_;
  Position position_;
};

using KeyPath = std::initializer_list<std::string_view>;

/// A copy of `tree` with `value` at the path, or with nothing there. Maps on the way are made as needed, and the keys
/// must outlive the result.
Node withValue(const Field& tree, KeyPath path, const std::optional<Node>& value, Arena& arena);
/// The same for an object.
Object withValue(const Object& object, KeyPath path, const std::optional<Node>& value, Arena& arena);

/// `patch` laid over `base`: maps are merged, a null takes its key away, and any other value takes the old one's place.
Node withMergePatch(const Field& base, const Node& patch, Arena& arena);

/// The same object with another tree.
Object withRoot(const Object& object, const Node& root, Arena& arena);

/// Gives a scalar's replacement. `parent` is as it was before the edit.
using ScalarEdit = std::function<Node(const Node& scalar, const Node& parent)>;
/// A copy of a list or a map with each scalar in it, at any depth, replaced.
Node withScalars(const Node& container, Arena& arena, const ScalarEdit& edit);

/// The place in `original` that a field of `edited` stands for, whether or not anything is written there. A list's item
/// that the original lacks gives the list. A field that is not in `edited` is returned as it is.
Field originOf(const Field& field, const Node& edited, const Node& original);

/// A copy of a value from another file, whose positions would point at the wrong lines of this one.
Node withoutPositions(const Node& value, Arena& arena);

/// A string that the arena owns.
Node stringNode(std::string_view text, Arena& arena);

}  // namespace preroll
