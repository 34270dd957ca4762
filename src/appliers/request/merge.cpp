#include "appliers/request/merge.h"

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

bool hasMembers(const Field& value, const api::Shape& shape) {
  return !value.members().empty() || (!value.items().empty() && shape.uniqueBy[0] != '\0');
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
      Sides& below = byKey[wanted.key()];
      // Client-side, a null deletes. Server-side, it only gives up a field that has members of its own.
      if (wanted.isNull() && !clientSide_ && shape.form != api::Form::map &&
          hasMembers(below.live, shape.below(wanted.key())))
        continue;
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
    if (keys.empty()) {
      // The items of a custom resource may hold defaults that are not known here.
      const bool holdsIt = shape.form == api::Form::any && isWithin(sides.wanted, sides.live) &&
                           (!sides.applied || isWithin(sides.applied, sides.wanted));
      return holdsIt ? detached(*sides.live.node(), arena_) : *sides.wanted.node();
    }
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

/// The manifest that was applied last: an old manifest itself, or a live object's annotation. In a live object that
/// does not say, that is nothing, as it is for kubectl.
Node lastAppliedManifest(const Object& existing, Arena& arena) {
  const std::string_view text = existing.annotation(api::lastAppliedAnnotation).string();
  if (text.empty()) return api::isLive(existing) ? Node() : *existing.root;
  const Manifest parsed = parseDocuments({}, std::string(text));
  return parsed.documents.empty() ? Node() : detached(*parsed.documents.front(), arena);
}

}  // namespace

bool isWithin(const Field& part, const Field& whole) {
  if (!part || !whole) return !part && !whole;
  if (part.type() == Type::list) {
    return whole.type() == Type::list &&
           std::ranges::equal(part.items(), whole.items(), [](const Node& a, const Node& b) { return isWithin(a, b); });
  }
  if (part.type() != Type::map) return sameValue(*part.node(), *whole.node());
  return std::ranges::all_of(part.members(), [&](const Node& member) { return isWithin(member, whole[member.key()]); });
}

Request mergeRequest(const Step& step, const api::Server& server, Arena& arena) {
  const Object& manifest = *step.after;
  const Object& existing = *step.before;
  const Method& method = *step.method;
  Request request{{.existing = &existing, .body = manifest}};
  const bool isBuiltIn = api::findKind(manifest) != nullptr;
  // Custom resources have no tables to merge by, so one that only manifests tell of is simply replaced.
  if (!isBuiltIn && !api::isLive(existing)) return request;

  const Object& live = request.patches.emplace(isBuiltIn ? api::asStored(existing, server, arena) : existing);
  if (step.operation == Operation::replace) return request;

  const bool isServerSide = method.mode == api::ApplyMode::serverSide;
  const bool usesAnnotation =
      method.keepsLastApplied || !api::isLive(existing) ||
      (method.applier == ApplierName::kubectlServerSide && isManagedBy(existing, "kubectl-client-side-apply")) ||
      !existing["metadata"]["managedFields"];
  const Node applied = step.recorded != nullptr && !isServerSide ? *step.recorded->root
                       : usesAnnotation                          ? lastAppliedManifest(existing, arena)
                                                                 : Node();

  // Where Helm's own record of a client-side release is not at hand, the server's stands in for it.
  Node remainder = *live.root;
  if (existing["metadata"]["managedFields"] && (isServerSide || (applied.isNull() && !method.keepsLastApplied))) {
    Takeover takeover = takeOver(step, live, arena);
    remainder = takeover.remainder;
    if (isServerSide && !method.forcesConflicts) request.conflicts = std::move(takeover.conflicts);
  }
  // Every applier adds an annotation of its own, so it never drops that map with what others have put there.
  const bool lacksAnnotations = api::isLive(existing) && !manifest["metadata"]["annotations"];
  const Node wanted = lacksAnnotations ? withValue(*manifest.root, {"metadata", "annotations"}, Node::emptyMap(), arena)
                                       : *manifest.root;
  Merger merger(method.mode, arena);
  request.body = withRoot(manifest, merger.merge({applied, remainder, wanted}, api::shapeOf(manifest), false), arena);
  request.lost = std::move(merger.lost);
  return request;
}

}  // namespace preroll::appliers
