#include "appliers/request/managed_fields.h"

#include <algorithm>

#include "api/quantity.h"
#include "api/schema.h"
#include "appliers/request/merge.h"
#include "manifest/reader.h"

namespace preroll::appliers {
namespace {

/// One manager's `fieldsV1`, from some place in the object down.
struct Claim {
  std::string_view manager;
  Field set;
  bool isOurs;

  bool ownsItself() const { return set.members().empty() || set["."]; }
};
using Claims = std::vector<Claim>;

/// A claim to one item of a list, which it names by its keys or by its value.
struct ItemClaim {
  Claim claim;
  Field key;
};

/// Flux takes over all that kubectl wrote, and so removes what the manifest does not have.
bool isOurs(const Field& entry, const Method& method) {
  const std::string_view manager = entry["manager"].string();
  if (entry["subresource"]) return false;
  return manager == method.fieldManager ||
         (method.fieldManager == "kustomize-controller" && manager.starts_with("kubectl"));
}

/// Whether an item of a manifest has that key. The server fills in a port's protocol before it compares.
bool hasItemKey(const Field& item, const Field& key) {
  if (key.type() != Type::map) return isWithin(key, item);
  return std::ranges::all_of(key.members(), [&](const Node& part) {
    return item[part.key()] ? isWithin(part, item[part.key()]) : part.key() == "protocol" && part.text() == "TCP";
  });
}

class Walk {
 public:
  explicit Walk(Arena& arena) : arena_(arena) {}

  /// What stays of a live value. `wanted` is absent where the manifest does not name it, and `itemKey` is
  /// there for an item of a list.
  std::optional<Node> visit(const Node& live, const Field& wanted, const api::Shape& shape, const Claims& claims,
                            const Field& itemKey) {
    const auto isTheirs = [](const Claim& claim) { return !claim.isOurs; };
    const bool isLeaf =
        live.isScalar() || std::ranges::all_of(claims, [](const Claim& claim) { return claim.set.members().empty(); });
    if (!wanted) {
      if (std::ranges::all_of(claims, isTheirs)) return live;
      const auto holdsIt = [&](const Claim& claim) { return isTheirs(claim) && (!itemKey || claim.ownsItself()); };
      if (std::ranges::none_of(claims, holdsIt)) return std::nullopt;
    } else if (isLeaf && differs(wanted, live, shape)) {
      if (const auto rival = std::ranges::find_if(claims, isTheirs); rival != claims.end())
        conflicts.push_back({wanted, rival->manager});
    }
    if (isLeaf) return live;
    const std::vector<Node> children =
        live.isMap() ? visitMembers(live, wanted, shape, claims, itemKey) : visitItems(live, wanted, shape, claims);
    return Node::container(live.type(), children, arena_).withKey(live.key());
  }

  std::vector<Conflict> conflicts;

 private:
  static bool differs(const Field& wanted, const Node& live, const api::Shape& shape) {
    if (shape.form == api::Form::quantity) return api::Quantity::of(wanted) != api::Quantity::of(live);
    // A map that someone owns without any of its members is no value of theirs.
    if (live.isMap() && shape.form != api::Form::any) return false;
    return !isWithin(wanted, live);
  }

  std::vector<Node> visitMembers(const Node& live, const Field& wanted, const api::Shape& shape, const Claims& claims,
                                 const Field& itemKey) {
    std::vector<Node> kept;
    for (const Node& member : live.children()) {
      const std::string key = "f:" + std::string(member.key());
      Claims below;
      for (const Claim& claim : claims) {
        if (const Node* set = claim.set[key].node()) below.push_back({claim.manager, *set, claim.isOurs});
      }
      const auto result =
          itemKey[member.key()] ? member : visit(member, wanted[member.key()], shape.below(member.key()), below, {});
      if (result) kept.push_back(*result);
    }
    return kept;
  }

  std::vector<Node> visitItems(const Node& live, const Field& wanted, const api::Shape& shape, const Claims& claims) {
    std::vector<Manifest> keys;
    std::vector<ItemClaim> itemClaims;
    for (const Claim& claim : claims) {
      for (const Node& entry : claim.set.members()) {
        if (!entry.key().starts_with("k:") && !entry.key().starts_with("v:")) continue;
        const Manifest& key = keys.emplace_back(parseDocuments({}, std::string(entry.key().substr(2))));
        if (!key.documents.empty())
          itemClaims.push_back({{claim.manager, entry, claim.isOurs}, *key.documents.front()});
      }
    }
    std::vector<Node> kept;
    for (const Node& item : live.children()) {
      Claims below;
      Field key;
      for (const ItemClaim& candidate : itemClaims) {
        if (!hasItemKey(item, candidate.key)) continue;
        below.push_back(candidate.claim);
        key = candidate.key;
      }
      const auto named =
          std::ranges::find_if(wanted.items(), [&](const Field other) { return key && hasItemKey(other, key); });
      const auto result =
          visit(item, named != wanted.items().end() ? Field(*named) : Field(), shape.element(), below, key);
      if (result) kept.push_back(*result);
    }
    return kept;
  }

  Arena& arena_;
};

}  // namespace

bool isManagedBy(const Object& object, std::string_view manager, std::string_view operation) {
  return std::ranges::any_of(object["metadata"]["managedFields"].items(), [&](const Field entry) {
    return entry["manager"].string() == manager && (operation.empty() || entry["operation"].string() == operation);
  });
}

Takeover takeOver(const Step& step, const Object& live, Arena& arena) {
  const Method& method = *step.method;
  Claims claims;
  for (const Field entry : (*step.before)["metadata"]["managedFields"].items()) {
    const std::string_view manager = entry["manager"].string();
    // At its first server-side apply, kubectl goes by the annotation that its client-side apply left.
    const bool isInherited = method.applier == ApplierName::kubectlServerSide && manager == "kubectl-client-side-apply";
    if (!isInherited && entry["fieldsV1"]) claims.push_back({manager, entry["fieldsV1"], isOurs(entry, method)});
  }
  Walk walk(arena);
  const std::optional<Node> remainder = walk.visit(*live.root, *step.after->root, api::shapeOf(live), claims, {});
  return {*remainder, std::move(walk.conflicts)};
}

}  // namespace preroll::appliers
