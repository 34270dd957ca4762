#include "targets/pair_targets.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "manifest/identity.h"
#include "targets/gitops/pairing.h"
#include "targets/moves.h"
#include "targets/owners.h"

namespace preroll::targets {
namespace {

/// A declared target goes by its place in the configuration, since it may have been renamed.
std::string keyOf(const Target& target, const Side& side) {
  if (target.declared && !target.isPart) return "declared " + std::to_string(*target.declared);
  return (target.rendered ? "rendered " : "plain ") + std::string(side.relative(target.name));
}

/// One dump of a cluster against several targets: each takes what it has, with the state of its workloads.
std::vector<TargetChange> shareSnapshot(const Target& snapshot, std::span<const Target> targets) {
  std::vector<TargetChange> changes;
  std::unordered_set<Identity, Identity::Hash> taken;
  const ClusterDump dump(snapshot.objects);
  for (const Target& target : targets) {
    Target before{.name = target.name, .objects = dump.pastOf(target.objects), .complete = snapshot.complete};
    for (const Object& object : before.objects) taken.insert(Identity::of(object));
    changes.push_back({std::move(before), target});
  }
  TargetChange rest{snapshot, {.name = snapshot.name, .isGone = true}};
  rest.after.complete = std::ranges::all_of(targets, &Target::complete);
  std::erase_if(rest.before.objects, [&](const Object& object) { return taken.contains(Identity::of(object)); });
  if (!rest.before.objects.empty()) changes.push_back(std::move(rest));
  return changes;
}

bool isSameRelease(const Target& one, const Target& other) {
  return one.release && other.release && one.release->name == other.release->name &&
         one.release->ns == other.release->ns;
}

/// A chart that has moved is known by its release, and takes along what it has lost on the way.
void addUnpaired(const Target& old, std::vector<TargetChange>& changes) {
  const auto isMoved = [&](const TargetChange& change) {
    return change.before.name.empty() && isSameRelease(old, change.after);
  };
  if (old.release && std::ranges::count_if(changes, isMoved) == 1) {
    std::ranges::find_if(changes, isMoved)->before = old;
  } else {
    changes.push_back({old, {}});
  }
}

std::vector<TargetChange> pairAsRendered(const Side& before, const Side& after, std::span<const Target> targets) {
  if (before.snapshot && before.bare().size() == 1) {
    const Target& snapshot = before.bare().front();
    if (targets.size() == 1) return {{snapshot, targets.front()}};
    return shareSnapshot(snapshot, targets);
  }
  if (after.snapshot && targets.size() == 1 && before.bare().size() == 1 && before.departed.empty()) {
    return {{before.bare().front(), targets.front()}};
  }

  std::vector<TargetChange> changes;
  std::unordered_map<std::string, std::size_t> byKey;
  for (const Target& target : targets) {
    byKey.emplace(keyOf(target, after), changes.size());
    changes.push_back({{}, target});
  }
  std::vector<const Target*> unpaired;
  for (const Target& target : before.bare()) {
    const auto found = byKey.find(keyOf(target, before));
    if (found != byKey.end()) {
      changes[found->second].before = target;
    } else {
      unpaired.push_back(&target);
    }
  }
  for (const Target* target : unpaired) addUnpaired(*target, changes);
  const std::size_t askedFor = changes.size();
  for (const Target& target : before.departed) addUnpaired(target, changes);
  if (changes.size() > 1) followMoves(changes);
  changes.resize(askedFor);

  const std::unordered_set<std::string_view> oldBases(before.bases.begin(), before.bases.end());
  const std::unordered_set<std::string_view> newBases(after.bases.begin(), after.bases.end());
  // An overlay that has become another's base is still there.
  std::erase_if(changes, [&](const TargetChange& change) {
    return change.after.name.empty() && change.before.rendered && newBases.contains(change.before.name);
  });
  for (TargetChange& change : changes) {
    // A base that has become a target is not new, but was not rendered by itself.
    if (change.before.name.empty() && oldBases.contains(change.after.name)) change.before.complete = false;
    change.after.isGone = change.after.name.empty();
    if (change.after.isGone) change.after.name = change.before.name;
    if (change.before.name.empty()) change.before.name = change.after.name;
  }
  return changes;
}

}  // namespace

const Target* formerChart(const Side& before, const Side& after, const Target& chart) {
  if (before.snapshot && before.bare().size() == 1) return &before.bare().front();
  const std::span<const Target> former = before.bare();
  const auto isSame = [&](const Target& old) { return keyOf(old, before) == keyOf(chart, after); };
  if (const auto same = std::ranges::find_if(former, isSame); same != former.end()) return &*same;
  // The chart may have moved.
  const auto isNamesake = [&](const Target& old) { return isSameRelease(old, chart); };
  return std::ranges::count_if(former, isNamesake) == 1 ? &*std::ranges::find_if(former, isNamesake) : nullptr;
}

std::vector<TargetChange> pairTargets(const Side& before, const Side& after) {
  // A cluster, or a dump of one, is the past of every target, whoever delivers it.
  const bool isCluster =
      before.delivered().empty() && (before.snapshot || std::ranges::any_of(before.targets, &Target::isExcerpt));
  std::vector<TargetChange> changes = pairAsRendered(before, after, isCluster ? after.targets : after.bare());
  if (!isCluster) gitops::pairDelivered(before, after, changes);
  for (TargetChange& change : changes) {
    const Release* release = change.after.release.get();
    if (release != nullptr && release->isSettled && change.before.release)
      change.before.objects = release->other.empty() ? change.after.objects : release->other;
  }
  return changes;
}

}  // namespace preroll::targets
