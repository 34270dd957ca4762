#include "appliers/pairing.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "api/owners.h"
#include "api/schema.h"
#include "manifest/identity.h"

namespace preroll::appliers {
namespace {

struct Key {
  Identity identity;
  std::string_view folder = {};

  bool operator==(const Key&) const = default;
};

struct KeyHash {
  std::size_t operator()(const Key& key) const {
    return Identity::Hash()(key.identity) * 31 + std::hash<std::string_view>()(key.folder);
  }
};

/// The last `depth` folders of the object's file: plain files may hold one object for several environments.
std::string_view folderOf(const Object& object, int depth) {
  const std::string_view path = object.source->folder();
  for (std::size_t i = path.size(); i > 0; --i) {
    if (path[i - 1] == '/' && depth-- == 0) return path.substr(i);
  }
  return path;
}

class Matcher {
 public:
  explicit Matcher(const TargetChange& change) : old_(change.before.objects), taken_(old_.size()) {
    pairs.reserve(change.after.objects.size());
    for (const Object& object : change.after.objects) pairs.push_back({.after = &object});
  }

  /// Pairs each object that is the only one of its identity on both sides, as nearly all are.
  void matchUnique() {
    if (old_.empty()) return;
    struct Holders {
      std::size_t oldIndex = none;
      std::size_t newIndex = none;
      std::size_t count = 0;
    };
    std::unordered_map<Identity, Holders*, Identity::Hash> byIdentity(old_.size());
    std::vector<Holders> all(old_.size());
    for (std::size_t i = 0; i < old_.size(); ++i) {
      if (old_[i].name.empty()) continue;
      all[i].oldIndex = i;
      ++byIdentity.try_emplace(Identity::of(old_[i]), &all[i]).first->second->count;
    }
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto found = byIdentity.find(Identity::of(*pairs[i].after));
      if (found == byIdentity.end()) continue;
      found->second->newIndex = i;
      ++found->second->count;
    }
    for (const Holders& holders : all) {
      if (holders.count == 2 && holders.newIndex != none) join(pairs[holders.newIndex], holders.oldIndex);
    }
  }

  /// Pairs what is still single and has equal keys, in order. An object without a key stays single.
  template <typename OldKey, typename NewKey>
  void match(OldKey oldKey, NewKey newKey) {
    if (matched_ == pairs.size() || matched_ == old_.size()) return;
    std::unordered_map<Key, std::size_t, KeyHash> first;
    std::vector<std::size_t> next(old_.size(), none);
    first.reserve(old_.size() - matched_);
    for (std::size_t i = old_.size(); i-- > 0;) {
      const std::optional<Key> key = taken_[i] ? std::nullopt : oldKey(old_[i]);
      if (key) next[i] = std::exchange(first.try_emplace(*key, none).first->second, i);
    }
    for (Pair& pair : pairs) {
      const std::optional<Key> key = pair.before != nullptr ? std::nullopt : newKey(*pair.after);
      const auto found = key ? first.find(*key) : first.end();
      if (found == first.end() || found->second == none) continue;
      join(pair, std::exchange(found->second, next[found->second]));
    }
  }

  /// A second definition of an object is applied too, and is no more new than the first. Among loose files, only one
  /// in the same file is known to be applied with it, unless the old side is a cluster.
  void matchRepeats(bool loose) {
    if (matched_ == 0 || matched_ == pairs.size()) return;
    const auto keyOf = [loose](const Object& object) {
      return Key{Identity::of(object), loose ? std::string_view(object.source->name()) : std::string_view()};
    };
    std::unordered_map<Key, const Object*, KeyHash> paired;
    for (const Pair& pair : pairs) {
      if (pair.before != nullptr && !pair.after->name.empty()) paired.emplace(keyOf(*pair.after), pair.before);
    }
    for (Pair& pair : pairs) {
      const auto found = pair.before == nullptr ? paired.find(keyOf(*pair.after)) : paired.end();
      if (found != paired.end()) pair.before = found->second;
    }
  }

  /// What a controller made is not missing from the manifests.
  void addRemoved() {
    for (std::size_t i = 0; i < old_.size(); ++i) {
      if (!taken_[i] && !api::controllerOf(old_[i])) pairs.push_back({.before = &old_[i]});
    }
  }

  std::vector<Pair> pairs;

 private:
  void join(Pair& pair, std::size_t oldIndex) {
    pair.before = &old_[oldIndex];
    taken_[oldIndex] = true;
    ++matched_;
  }

  static constexpr std::size_t none = ~std::size_t{0};
  const std::vector<Object>& old_;
  std::vector<bool> taken_;
  std::size_t matched_ = 0;
};

}  // namespace

std::vector<Pair> pairObjects(const TargetChange& change) {
  Matcher matcher(change);
  matcher.matchUnique();
  for (const int depth : {64, 3, 2, 1, 0}) {
    const auto inFolder = [depth](const Object& object) {
      Key key{Identity::of(object), folderOf(object, depth)};
      if (object.name.empty()) key.identity.name = object["metadata"]["generateName"].string();
      return key.identity.name.empty() ? std::nullopt : std::optional(key);
    };
    matcher.match(inFolder, inFolder);
  }
  // A manifest without a namespace goes to that of kubectl's context, which a live object shows.
  const auto anywhere = [](const Object& object, bool eligible) {
    return eligible && !object.name.empty() ? std::optional(Key{Identity::in({}, object)}) : std::nullopt;
  };
  matcher.match([&](const Object& old) { return anywhere(old, old["metadata"]["uid"] || api::hasStatus(old)); },
                [&](const Object& object) { return anywhere(object, object.ns.empty()); });
  const auto unscoped = [&](const Object& object) { return anywhere(object, api::isClusterScoped(object)); };
  matcher.match(unscoped, unscoped);
  matcher.matchRepeats(!change.after.rendered && !change.after.declared && !change.before.isExcerpt);
  matcher.addRemoved();
  return std::move(matcher.pairs);
}

}  // namespace preroll::appliers
