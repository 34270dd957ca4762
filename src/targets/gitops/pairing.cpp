#include "targets/gitops/pairing.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "manifest/identity.h"
#include "support/format.h"

namespace preroll::targets::gitops {
namespace {

std::string keyInAnyRoot(const Delivery& delivery) {
  const Object& object = delivery.object;
  return fmt::format("{}\n{}\n{}\n{}\n", object.kind, object.effectiveNamespace(), object.name, delivery.destination);
}

/// An object that one side lacks may be in a part that the other side has and this one could not follow.
void markBlindSide(Target& side, const Target& other) {
  for (const Unknown& unknown : side.delivery ? std::span(side.delivery->unknowns) : std::span<const Unknown>()) {
    const bool isShared = unknown.reach == Unknown::Reach::part && other.delivery &&
                          std::ranges::count(other.delivery->unknowns, unknown.key, &Unknown::key) > 0;
    if (unknown.reach != Unknown::Reach::value && !isShared && other.delivery) side.complete = false;
  }
}

/// A target that is on one side alone may be on the other too, in the part that its parent lacks there.
void inheritBlindness(std::vector<TargetChange>& changes, Target TargetChange::* own, Target TargetChange::* lacking) {
  std::unordered_map<const Node*, const TargetChange*> holders;
  for (TargetChange& change : changes) {
    const auto holder = (change.*own).delivery ? holders.find((change.*own).delivery->object.root) : holders.end();
    if (holder != holders.end() && !(change.*lacking).delivery && !(holder->second->*lacking).complete)
      (change.*lacking).complete = false;
    if ((change.*lacking).complete) continue;
    for (const Object& object : (change.*own).objects) holders.emplace(object.root, &change);
  }
}

/// Overlays, charts and files that were judged by themselves, and that a root now applies or passes over.
void handOverToRoots(const Side& before, const Side& after, std::vector<TargetChange>& changes, std::size_t bare) {
  std::unordered_multimap<Identity, TargetChange*, Identity::Hash> arrivals;
  // Where there were roots already, what none reached was not running.
  for (TargetChange& change : before.hasRoots ? std::span<TargetChange>() : std::span(changes).subspan(bare)) {
    for (const Object& object : change.before.delivery ? std::span<Object>() : change.after.objects)
      arrivals.emplace(Identity::of(object), &change);
  }
  for (TargetChange& change : std::span(changes).first(bare)) {
    const bool isReached =
        change.after.isGone && after.reached.contains(std::string(before.relative(change.before.name)));
    std::erase_if(change.before.objects, [&](const Object& object) {
      const std::string& file = object.source->name();
      if (!isReached && !after.reached.contains(std::string(before.relative(file))) && !after.unapplied.contains(file))
        return false;
      const auto [first, last] = arrivals.equal_range(Identity::of(object));
      if (first != last && std::next(first) == last) first->second->before.objects.push_back(object);
      return true;
    });
  }
}

}  // namespace

std::string keyOfDelivery(const Delivery& delivery, const Side& side) {
  return keyInAnyRoot(delivery).append(side.relative(delivery.root));
}

void pairDelivered(const Side& before, const Side& after, std::vector<TargetChange>& changes) {
  const std::size_t bare = changes.size();
  std::map<std::string, const Target*> former;
  for (const Target& old : before.delivered()) former.emplace(keyOfDelivery(*old.delivery, before), &old);
  std::set<const Target*> paired;
  const auto pair = [&](TargetChange& change, auto found) {
    change.before = *found->second;
    paired.insert(found->second);
    former.erase(found);
  };
  for (const Target& target : after.delivered()) {
    TargetChange& change = changes.emplace_back(TargetChange{{.name = target.name}, target});
    if (const auto found = former.find(keyOfDelivery(*target.delivery, after)); found != former.end())
      pair(change, found);
  }
  // A root may have moved, or have come under another.
  for (const bool keepsItsName : {true, false}) {
    for (TargetChange& change : std::span(changes).subspan(bare)) {
      if (change.before.delivery) continue;
      const std::string key = keyInAnyRoot(*change.after.delivery);
      for (auto found = former.lower_bound(key); found != former.end() && found->first.starts_with(key); ++found) {
        if (keepsItsName && baseNameOf(found->second->delivery->root) != baseNameOf(change.after.delivery->root))
          continue;
        pair(change, found);
        break;
      }
    }
  }
  for (const Target& old : before.delivered()) {
    if (!paired.contains(&old)) changes.push_back({old, {.name = old.name, .isGone = true}});
  }

  if (!after.reached.empty() || !after.unapplied.empty()) handOverToRoots(before, after, changes, bare);
  if (changes.size() == bare) return;
  for (TargetChange& change : std::span(changes).subspan(bare)) {
    markBlindSide(change.before, change.after);
    markBlindSide(change.after, change.before);
  }
  inheritBlindness(changes, &TargetChange::after, &TargetChange::before);
  inheritBlindness(changes, &TargetChange::before, &TargetChange::after);
}

}  // namespace preroll::targets::gitops
