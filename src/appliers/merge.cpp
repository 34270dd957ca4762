#include "appliers/merge.h"

#include <map>
#include <unordered_map>

#include "api/schema.h"
#include "api/stored.h"
#include "manifest/edit.h"
#include "manifest/reader.h"

namespace preroll::appliers {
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

class Merger {
 public:
  Merger(api::ApplyMode mode, Arena& arena) : clientSide_(mode == api::ApplyMode::clientSide), arena_(arena) {}

  Node merge(const Sides& sides, const api::Shape& shape, bool retainsKeys) {
    const Node& wanted = *sides.wanted.node();
    if (wanted.isScalar() || sides.live.type() != wanted.type()) return wanted;
    const Node merged = wanted.isMap() ? mergeMaps(sides, shape, retainsKeys) : mergeLists(sides, shape, retainsKeys);
    return merged.withKey(wanted.key(), wanted.keyPosition());
  }

  std::vector<LostItem> lost;

 private:
  Node mergeMaps(const Sides& sides, const api::Shape& shape, bool retainsKeys) {
    std::unordered_map<std::string_view, Sides> byKey;
    for (const Node& member : sides.applied.members()) byKey[member.key()].applied = member;
    for (const Node& member : sides.live.members()) byKey[member.key()].live = member;

    Draft draft(sides.wanted, arena_);
    draft.members.clear();
    for (const Node& wanted : sides.wanted.members()) {
      // Client-side, a null deletes. Server-side, it only gives up the field, and empties a map's value.
      if (wanted.isNull() && !clientSide_ && shape.form != api::Form::map) continue;
      Sides& below = byKey[wanted.key()];
      below.wanted = wanted;
      const api::Member* member = shape.find(wanted.key());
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

  Node mergeLists(const Sides& sides, const api::Shape& shape, bool retainsKeys) {
    const std::string_view keys = clientSide_ ? shape.mergeKey : shape.uniqueBy;
    if (keys.empty()) return *sides.wanted.node();
    std::map<std::string, Namesakes> byKey;
    for (const Node& item : sides.applied.items()) byKey[api::itemKey(item, keys)].applied.emplace_back(item);
    for (const Node& item : sides.live.items()) byKey[api::itemKey(item, keys)].live.emplace_back(item);
    for (const Node& item : sides.wanted.items()) ++byKey[api::itemKey(item, keys)].wanted;

    // Items that someone else added stay, ahead of the first of ours that followed them.
    std::vector<Node> items;
    const Node* nextLive = sides.live.items().data();
    const auto keepOthers = [&](const Node* end) {
      for (; nextLive < end; ++nextLive) {
        const Namesakes& group = byKey[api::itemKey(*nextLive, keys)];
        if (group.applied.empty() && group.wanted == 0) items.push_back(detached(*nextLive, arena_));
      }
    };
    for (const Node& item : sides.wanted.items()) {
      Namesakes& group = byKey[api::itemKey(item, keys)];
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

}  // namespace

/// Whether `part` says nothing that `whole` does not.
bool isWithin(const Field& part, const Field& whole) {
  if (!part || !whole) return !part && !whole;
  if (part.type() != Type::map) return sameValue(*part.node(), *whole.node());
  return std::ranges::all_of(part.members(), [&](const Node& member) { return isWithin(member, whole[member.key()]); });
}

Node lastAppliedManifest(const Object& existing, Arena& arena) {
  const std::string_view text = existing["metadata"]["annotations"][api::lastAppliedAnnotation].string();
  if (text.empty()) return api::isLive(existing) ? Node() : *existing.root;
  const Manifest parsed = parseDocuments({}, std::string(text));
  return parsed.documents.empty() ? Node() : detached(*parsed.documents.front(), arena);
}

Request mergeRequest(const Pair& pair, const api::Server& server, Arena& arena, FindOwned findOwned) {
  const Object& manifest = *pair.after;
  Request request{{.existing = pair.before, .body = manifest}};
  // Most objects of a large change are as they were, and custom resources have no tables to merge by.
  if (pair.before == nullptr || api::findKind(manifest) == nullptr || sameValue(*pair.before->root, *manifest.root)) {
    return request;
  }
  const Object& live = request.patches.emplace(api::asStored(*pair.before, server, arena));
  const Node owned = findOwned(*pair.before, arena);
  Merger merger(server.applyMode, arena);
  request.body =
      withRoot(manifest, merger.merge({owned, *live.root, *manifest.root}, api::shapeOf(manifest), false), arena);
  request.lost = std::move(merger.lost);
  return request;
}

}  // namespace preroll::appliers
