#include "targets/moves.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "manifest/identity.h"
#include "system/paths.h"

namespace preroll::targets {

namespace {

using Identities = std::unordered_set<Identity, Identity::Hash>;

Identities identitiesOf(const std::vector<Object>& objects) {
  Identities identities(objects.size());
  for (const Object& object : objects) identities.insert(Identity::of(object));
  return identities;
}

std::size_t hashOfText(std::string_view text) { return std::hash<std::string_view>()(text); }

/// Something that an object may keep when it moves, as a hash.
using Trait = std::size_t (*)(const Object&, const Target&);

/// Sure matches are made first, so that a doubtful one cannot take their place. The folder's name comes before the
/// value, since a promotion gives production the value that staging had.
constexpr std::array<Trait, 4> traits = {
    [](const Object& object, const Target&) { return hashOfText(object.source->name()); },
    [](const Object&, const Target& target) { return hashOfText(baseNameOf(target.name)); },
    [](const Object& object, const Target&) { return hashOfValue(*object.root); },
    [](const Object&, const Target&) { return std::size_t{0}; },
};

/// The changes that gain an object of one identity and one trait, by the names of their targets.
class Arrivals {
 public:
  void add(TargetChange& change) {
    const Target& target = change.after;

    (change.before.name.empty() ? inNew_ : target.isLoose() ? inFolders_ : inOthers_).emplace(target.name, &change);
  }

  /// Between two environments that both last, an object does not move: one loses it and the other gains it. It does
  /// move between a plain folder and one above or below it.
  TargetChange* takeFor(const TargetChange& from) {
    if (!inNew_.empty()) return take(inNew_, inNew_.begin());
    const std::string& name = from.after.name;
    if (name.empty()) {
      ByName& any = inFolders_.empty() ? inOthers_ : inFolders_;
      return any.empty() ? nullptr : take(any, any.begin());
    }
    if (from.after.rendered) return nullptr;
    const auto below = name == "." ? inFolders_.begin() : inFolders_.lower_bound(name + '/');
    if (below != inFolders_.end() && isWithin(below->first, name)) return take(inFolders_, below);
    for (std::string_view above = name; above != parentOf(above);) {
      above = parentOf(above);
      if (const auto found = inFolders_.find(above); found != inFolders_.end()) return take(inFolders_, found);
    }
    return nullptr;
  }

 private:
  using ByName = std::multimap<std::string_view, TargetChange*>;

  static TargetChange* take(ByName& changes, ByName::iterator which) { return changes.extract(which).mapped(); }

  ByName inNew_;
  ByName inFolders_;
  ByName inOthers_;
};

/// Whether any object was looking for its old self.
bool moveByTrait(std::vector<TargetChange>& changes, Trait traitOf) {
  std::unordered_map<Identity, std::unordered_map<std::size_t, Arrivals>, Identity::Hash> arrivals;
  for (TargetChange& change : changes) {
    Identities known = identitiesOf(change.before.objects);
    for (const Object& object : change.after.objects) {
      if (known.insert(Identity::of(object)).second)
        arrivals[Identity::of(object)][traitOf(object, change.after)].add(change);
    }
  }
  if (arrivals.empty()) return false;
  for (TargetChange& from : changes) {
    // A release that lasts deletes what leaves it, wherever that goes.
    if (from.after.isRelease()) continue;
    if (!from.after.complete || (from.after.declared && !from.after.isPart)) continue;
    const Identities staying = identitiesOf(from.after.objects);
    std::erase_if(from.before.objects, [&](const Object& object) {
      const auto found = arrivals.find(Identity::of(object));
      if (found == arrivals.end() || staying.contains(Identity::of(object))) return false;
      TargetChange* to = found->second[traitOf(object, from.before)].takeFor(from);
      if (to == nullptr) return false;
      to->before.objects.push_back(object);
      if (!from.before.release) to->before.isOutsideRelease = true;
      return true;
    });
  }
  return true;
}

}  // namespace

void followMoves(std::vector<TargetChange>& changes) {
  for (const Trait trait : traits) {
    if (!moveByTrait(changes, trait)) break;
  }
}

}  // namespace preroll::targets
