#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "manifest/identity.h"
#include "system/paths.h"
#include "targets/owners.h"
#include "targets/side.h"

namespace preroll::targets {
namespace {

using Identities = std::unordered_set<Identity, Identity::Hash>;

Identities identitiesOf(const std::vector<Object>& objects) {
  Identities identities(objects.size());
  for (const Object& object : objects) identities.insert(Identity::of(object));
  return identities;
}

/// A name that `old/prod` and `new/prod` share, when `old` and `new` are compared.
std::string keyOf(const Target& target, const Side& side) {
  if (target.declared) return "declared " + target.name;
  const bool below = !side.folder.empty() && isWithin(target.name, side.folder);
  return (target.rendered ? "rendered " : "plain ") +
         std::string(below ? pathBelow(target.name, side.folder) : target.name);
}

/// Helm deletes a hook's object and makes it anew, so it is never updated.
Target withoutHooks(Target target) {
  std::erase_if(target.objects, [](const Object& object) {
    return object["metadata"]["annotations"]["helm.sh/hook"].node() != nullptr;
  });
  return target;
}

/// One dump of a cluster against several targets: each takes what it has, with the state of its workloads.
std::vector<TargetChange> shareSnapshot(const Target& snapshot, const Side& after) {
  std::vector<TargetChange> changes;
  std::unordered_set<const Node*> taken;
  for (const Target& target : after.targets) {
    Target before{.name = target.name, .complete = snapshot.complete};
    const Identities wanted = identitiesOf(target.objects);
    for (const Object& object : snapshot.objects) {
      if (wanted.contains(Identity::of(object))) before.objects.push_back(object);
    }
    for (const Object& object : dependentsOf(before.objects, snapshot.objects)) before.objects.push_back(object);
    for (const Object& object : before.objects) taken.insert(object.root);
    changes.push_back({std::move(before), target});
  }
  TargetChange rest{snapshot, {.name = snapshot.name}};
  rest.after.complete = std::ranges::all_of(after.targets, &Target::complete);
  std::erase_if(rest.before.objects, [&](const Object& object) { return taken.contains(object.root); });
  if (!rest.before.objects.empty()) changes.push_back(std::move(rest));
  return changes;
}

/// Follows objects whose file or folder has moved, or whose folder has become an environment or stopped being one.
class Moves {
 public:
  explicit Moves(std::vector<TargetChange>& changes) : changes_(changes) {
    for (std::size_t index = 0; index < changes.size(); ++index) {
      const Identities known = identitiesOf(changes[index].before.objects);
      for (const Object& object : changes[index].after.objects) {
        if (!known.contains(Identity::of(object))) arrivals_[Identity::of(object)].push_back({index, &object});
      }
    }
  }

  /// Sure matches are made first, so that a doubtful one cannot take their place.
  void follow() {
    if (arrivals_.empty()) return;
    for (const Likeness least : {Likeness::sameFile, Likeness::sameValue, Likeness::sameName}) {
      for (TargetChange& change : changes_) {
        const Identities staying = identitiesOf(change.after.objects);
        std::erase_if(change.before.objects, [&](const Object& object) {
          return !staying.contains(Identity::of(object)) && move(object, change, least);
        });
      }
    }
  }

 private:
  enum class Likeness { sameName, sameValue, sameFile };
  struct Arrival {
    std::size_t change;
    const Object* object;
  };

  static Likeness likeness(const Object& a, const Object& b) {
    if (a.source->name() == b.source->name()) return Likeness::sameFile;
    return sameValue(*a.root, *b.root) ? Likeness::sameValue : Likeness::sameName;
  }

  /// Between two environments that both last, an object does not move: one loses it and the other gains it.
  static bool mayMove(const TargetChange& from, const TargetChange& to) {
    if (!from.after.complete || from.before.declared || to.after.declared) return false;
    if (from.after.name.empty() || to.before.name.empty()) return true;
    return !from.after.rendered && !to.after.rendered &&
           (isWithin(from.after.name, to.after.name) || isWithin(to.after.name, from.after.name));
  }

  bool move(const Object& object, const TargetChange& from, Likeness least) {
    const auto found = arrivals_.find(Identity::of(object));
    if (found == arrivals_.end()) return false;
    const auto arrival = std::ranges::find_if(found->second, [&](const Arrival& candidate) {
      return mayMove(from, changes_[candidate.change]) && likeness(object, *candidate.object) >= least;
    });
    if (arrival == found->second.end()) return false;
    changes_[arrival->change].before.objects.push_back(object);
    found->second.erase(arrival);
    return true;
  }

  std::vector<TargetChange>& changes_;
  std::unordered_map<Identity, std::vector<Arrival>, Identity::Hash> arrivals_;
};

}  // namespace

std::vector<TargetChange> pairTargets(const Side& before, const Side& after) {
  if (before.snapshot && before.targets.size() == 1) {
    const Target snapshot = withoutHooks(before.targets.front());
    if (after.targets.size() == 1) return {{snapshot, after.targets.front()}};
    return shareSnapshot(snapshot, after);
  }
  if (after.snapshot && after.targets.size() == 1 && before.targets.size() == 1) {
    return {{withoutHooks(before.targets.front()), after.targets.front()}};
  }

  std::vector<TargetChange> changes;
  std::unordered_map<std::string, std::size_t> byKey;
  for (const Target& target : after.targets) {
    byKey.emplace(keyOf(target, after), changes.size());
    changes.push_back({{}, target});
  }
  for (const Target& target : before.targets) {
    const auto found = byKey.find(keyOf(target, before));
    if (found == byKey.end()) changes.emplace_back();
    changes[found == byKey.end() ? changes.size() - 1 : found->second].before = withoutHooks(target);
  }
  if (changes.size() > 1) Moves(changes).follow();

  // An overlay that has become another's base is still there.
  std::erase_if(changes, [&](const TargetChange& change) {
    return change.after.name.empty() && change.before.rendered &&
           std::ranges::find(after.bases, change.before.name) != after.bases.end();
  });
  for (TargetChange& change : changes) {
    // A base that has become a target is not new, but was not rendered by itself.
    if (change.before.name.empty() && std::ranges::count(before.bases, change.after.name) > 0)
      change.before.complete = false;
    if (change.after.name.empty()) change.after.name = change.before.name;
    if (change.before.name.empty()) change.before.name = change.after.name;
  }
  return changes;
}

}  // namespace preroll::targets
