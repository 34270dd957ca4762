#include "engine/shared_objects.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "api/helm.h"
#include "api/schema.h"
#include "manifest/findings.h"
#include "manifest/identity.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::engine {
namespace {

using Holders = std::unordered_map<Identity, std::set<const TargetChange*>, Identity::Hash>;

bool isOwned(const Object& object) { return !object.name.empty() && !object.inCrdsFolder && !api::isHelmHook(object); }

void addHolder(const TargetChange& change, const Target& side, Holders& holders) {
  for (const Object& object : side.isRelease() ? std::span(side.objects) : std::span<const Object>()) {
    if (isOwned(object)) holders[api::identityOf(object)].insert(&change);
  }
}

/// One chart with other values is another environment, unless the user has named both releases. So is any target
/// that has the same workload.
bool mayMeet(const TargetChange& own, const TargetChange& other, const Holders& now) {
  const Target& rival = other.after.release ? other.after : other.before;
  const Release& release = *own.after.release;
  if (rival.objects.empty() || (rival.release->name == release.name && rival.release->ns == release.ns)) return false;
  if (!own.after.cluster.empty() || !rival.cluster.empty())
    return own.after.cluster == other.after.cluster && other.after.release;
  const bool isSameChart = rival.objects.front().source->name() == own.after.objects.front().source->name();
  if (isSameChart && !(release.isNamed && rival.release->isNamed)) return false;
  return std::ranges::none_of(own.after.objects, [&](const Object& object) {
    return object.isWorkload() && isOwned(object) && now.at(api::identityOf(object)).contains(&other);
  });
}

}  // namespace

void reportSharedObjects(std::span<const TargetChange> changes, bool hasOldSide, Diagnostics& diagnostics) {
  Holders then;
  Holders now;
  for (const TargetChange& change : changes) {
    addHolder(change, change.before, then);
    addHolder(change, change.after, now);
  }
  for (const TargetChange& change : changes) {
    const Target& target = change.after;
    if (!target.isRelease() || !change.before.complete ||
        (!change.before.objects.empty() && !change.before.isRelease()) ||
        !(hasOldSide || target.declared || target.delivery))
      continue;
    for (const Object& object : target.objects) {
      if (!isOwned(object)) continue;
      std::set<const TargetChange*> others = then[api::identityOf(object)];
      if (others.contains(&change)) continue;
      others.insert(now.at(api::identityOf(object)).begin(), now.at(api::identityOf(object)).end());
      const auto other = std::ranges::find_if(
          others, [&](const TargetChange* holder) { return holder != &change && mayMeet(change, *holder, now); });
      if (other == others.end()) continue;

      const bool isLeaving = !now.at(api::identityOf(object)).contains(*other);
      if (isLeaving && target.delivery) continue;
      Findings findings(object, diagnostics);
      findings.tolerate(RuleId::notOwned);
      findings.report(
          RuleId::notOwned, object["metadata"]["name"],
          target.delivery
              ? fmt::format("{} has this object too, and two releases cannot both own it", (*other)->after.name)
              : fmt::format(
                    "the release of {} {} this object too, so Helm refuses to take it over if both are in one cluster",
                    (*other)->after.name, isLeaving ? "has had" : "has"),
          isLeaving ? "upgrade that release first, which deletes the object; or keep it there, and hand it over with "
                      "--take-ownership"
                    : "leave it to one of the two, or put the release's name in its own");
      diagnostics.back().target = target.name;
      diagnostics.back().applier = target.applier.resolved();
      diagnostics.back().declared = target.declared;
    }
  }
}

}  // namespace preroll::engine
