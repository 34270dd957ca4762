#include <map>
#include <unordered_map>

#include "api/schema.h"
#include "api/stored.h"
#include "manifest/edit.h"
#include "manifest/reader.h"
#include "support/text.h"

namespace preroll::api {
namespace {

/// A value in its three states. Any of them may be absent.
struct Sides {
  Field applied;  ///< In the manifest that was applied last.
  Field live;
  Field wanted;
};

/// A deep copy without positions, which would point into another file.
Node detached(const Node& value, Arena& arena) {
  const std::string_view key = arena.copy(value.key());
  if (value.isScalar()) return Node::scalar(value.type(), arena.copy(value.text())).withKey(key);
  std::vector<Node> children;
  children.reserve(value.children().size());
  for (const Node& child : value.children()) children.push_back(detached(child, arena));
  return Node::container(value.type(), children, arena).withKey(key);
}

/// Whether `part` says nothing that `whole` does not.
bool isWithin(const Field& part, const Field& whole) {
  if (!part || !whole) return !part && !whole;
  if (part.type() != Type::map) return sameValue(*part.node(), *whole.node());
  return std::ranges::all_of(part.members(), [&](const Node& member) { return isWithin(member, whole[member.key()]); });
}

class Merger {
 public:
  Merger(const Server& server, Arena& arena) : clientSide_(server.applyMode == ApplyMode::clientSide), arena_(arena) {}

  Node merge(const Sides& sides, const Shape& shape, bool retainsKeys) {
    const Node& wanted = *sides.wanted.node();
    if (wanted.isScalar() || sides.live.type() != wanted.type()) return wanted;
    const Node merged = wanted.isMap() ? mergeMaps(sides, shape, retainsKeys) : mergeLists(sides, shape, retainsKeys);
    return merged.withKey(wanted.key(), wanted.keyPosition());
  }

  std::vector<LostItem> lost;

 private:
  Node mergeMaps(const Sides& sides, const Shape& shape, bool retainsKeys) {
    std::unordered_map<std::string_view, Sides> byKey;
    for (const Node& member : sides.applied.members()) byKey[member.key()].applied = member;
    for (const Node& member : sides.live.members()) byKey[member.key()].live = member;

    Draft draft(sides.wanted, arena_);
    draft.members.clear();
    for (const Node& wanted : sides.wanted.members()) {
      // Client-side, a null deletes. Server-side, it only gives up the field, and empties a map's value.
      if (wanted.isNull() && !clientSide_ && shape.form != Form::map) continue;
      Sides& below = byKey[wanted.key()];
      below.wanted = wanted;
      const Member* member = shape.find(wanted.key());
      draft.members.push_back(merge(below, shape.below(wanted.key()), member != nullptr && member->retainsKeys));
    }
    const bool changed = retainsKeys && !(isWithin(sides.wanted, sides.live) && isWithin(sides.applied, sides.wanted));
    if (clientSide_ && changed) return draft.finish();
    for (const Node& live : sides.live.members()) {
      const Sides& below = byKey[live.key()];
      if (below.wanted.node() == nullptr && !below.applied) draft.members.push_back(detached(live, arena_));
    }
    return draft.finish();
  }

  /// The items that share a key, on each side.
  struct Namesakes {
    std::vector<Field> applied;
    std::vector<Field> live;
    std::size_t wanted = 0;
    std::size_t placed = 0;
  };

  Node mergeLists(const Sides& sides, const Shape& shape, bool retainsKeys) {
    const std::string_view keys = clientSide_ ? shape.mergeKey : shape.uniqueBy;
    if (keys.empty()) return *sides.wanted.node();
    std::map<std::string, Namesakes> byKey;
    for (const Node& item : sides.applied.items()) byKey[itemKey(item, keys)].applied.emplace_back(item);
    for (const Node& item : sides.live.items()) byKey[itemKey(item, keys)].live.emplace_back(item);
    for (const Node& item : sides.wanted.items()) ++byKey[itemKey(item, keys)].wanted;

    // Items that someone else added stay, ahead of the first of ours that followed them.
    std::vector<Node> items;
    const Node* nextLive = sides.live.items().data();
    const auto keepOthers = [&](const Node* end) {
      for (; nextLive < end; ++nextLive) {
        const Namesakes& group = byKey[itemKey(*nextLive, keys)];
        if (group.applied.empty() && group.wanted == 0) items.push_back(detached(*nextLive, arena_));
      }
    };
    for (const Node& item : sides.wanted.items()) {
      Namesakes& group = byKey[itemKey(item, keys)];
      const std::size_t index = group.placed++;
      const bool deleted = group.applied.size() > group.wanted;
      if (clientSide_ && item.isMap() && (deleted || index >= std::max<std::size_t>(group.live.size(), 1))) {
        lost.push_back({item, keys, deleted ? LostItem::How::deleted : LostItem::How::added});
        continue;
      }
      const auto nth = [&](const std::vector<Field>& side) { return index < side.size() ? side[index] : Field(); };
      if (clientSide_ && item.isMap() && index > 0 && !isWithin(item, nth(group.live))) {
        lost.push_back({item, keys, LostItem::How::changed});
      }
      if (nth(group.live)) keepOthers(nth(group.live).node());
      items.push_back(merge({nth(group.applied), nth(group.live), item}, shape.element(), retainsKeys));
    }
    keepOthers(sides.live.items().data() + sides.live.items().size());
    return Node::container(Type::list, items, arena_, sides.wanted.node()->position());
  }

  bool clientSide_;
  Arena& arena_;
};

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

/// What the applier knows to be its own, and so removes when a manifest drops it. In a live object that does not say,
/// that is nothing, as it is for kubectl.
Node lastApplied(const Object& before, const Server& server, Arena& arena) {
  if (server.applyMode == ApplyMode::serverSide) {
    for (const Field entry : before["metadata"]["managedFields"].items()) {
      if (entry["operation"].string() == "Apply" && !entry["subresource"] && !entry["fieldsV1"].members().empty()) {
        return ownedPart(*before.root, entry["fieldsV1"], arena);
      }
    }
  }
  const std::string_view text = before["metadata"]["annotations"][lastAppliedAnnotation].string();
  if (text.empty()) return isLive(before) ? Node() : *before.root;
  const Manifest parsed = parseDocuments({}, std::string(text));
  return parsed.documents.empty() ? Node() : detached(*parsed.documents.front(), arena);
}

}  // namespace

std::string itemKey(const Field& item, std::string_view keys) {
  if (keys == Shape::wholeValue) return item ? item.node()->canonicalText() : std::string();
  std::string key;
  for (const std::string_view name : split(keys, ',')) {
    if (!key.empty()) key += '/';
    key += item[name] ? item[name].node()->canonicalText() : name == "protocol" ? "TCP" : "";
  }
  return key;
}

bool isLive(const Object& object) { return object["metadata"]["uid"] && object["metadata"]["resourceVersion"]; }

Applied apply(const Object& before, const Object& manifest, const Server& server, Arena& arena) {
  const Object live = asStored(before, server, arena);
  const Node applied = lastApplied(before, server, arena);
  Merger merger(server, arena);
  const Node merged = merger.merge({applied, *live.root, *manifest.root}, shapeOf(manifest), false);
  return {live, asStored(withRoot(manifest, merged, arena), server, arena), std::move(merger.lost)};
}

Object afterApply(const Object& before, const Object& manifest, const Server& server, Arena& arena) {
  return apply(before, manifest, server, arena).after;
}

}  // namespace preroll::api
