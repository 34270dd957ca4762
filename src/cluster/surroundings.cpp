#include "cluster/surroundings.h"

#include <algorithm>

#include "api/kinds.h"
#include "api/stored.h"
#include "manifest/variables.h"

namespace preroll::cluster {
namespace {

using Objects = std::vector<const Object*>;

api::Shelf shelfFor(api::GroupKind kind, std::string_view ns, std::string_view name) {
  return api::Shelf(kind == api::kinds::namespaces ? name : ns);
}

Objects latestOfEachName(const Objects& earlier, const Objects& later) {
  std::map<std::pair<std::string_view, api::Shelf>, const Object*> latest;
  for (const Objects* some : {&earlier, &later}) {
    for (const Object* object : *some) latest[{object->name, api::Shelf::of(*object)}] = object;
  }
  Objects found;
  for (const auto& [name, object] : latest) found.push_back(object);
  return found;
}

const Object* lastNamed(const Objects& objects, std::string_view name) {
  const auto found =
      std::find_if(objects.rbegin(), objects.rend(), [&](const Object* one) { return one->name == name; });
  return found != objects.rend() ? *found : nullptr;
}

}  // namespace

void Manifests::add(const TargetChange& change) {
  const Target& target = change.after;
  after.add(target.objects);
  before.add(change.before.objects);
  isWhole = isWhole && target.complete;
  if (!target.delivery) return;
  deliveries.push_back(target.delivery.get());
  for (const Unknown& unknown : target.delivery->unknowns) isWhole = isWhole && unknown.reach == Unknown::Reach::value;
}

Objects Surroundings::inCluster(api::GroupKind kind, std::optional<api::Shelf> shelf) const {
  Objects found = target_.around ? target_.around->find(kind, shelf) : Objects();
  for (const Object* old : manifests_.before.find(kind, shelf)) {
    if (api::isLive(*old)) found.push_back(old);
  }
  return found;
}

Objects Surroundings::find(api::GroupKind kind, std::optional<api::Shelf> shelf) const {
  return latestOfEachName(inCluster(kind, shelf), manifests_.after.find(kind, shelf));
}

const Object* Surroundings::find(api::GroupKind kind, std::string_view ns, std::string_view name) const {
  const Object* applied = lastNamed(manifests_.after.find(kind, shelfFor(kind, ns, name)), name);
  return applied != nullptr ? applied : lastNamed(inCluster(kind, shelfFor(kind, ns, name)), name);
}

Objects Surroundings::holdingFor(const Object& object, api::GroupKind kind) const {
  Objects applied = manifests_.after.find(kind, api::Shelf(object.ns));
  if (target_.isLoose() && target_.cluster.empty() && !applied.empty()) {
    const auto folderOf = [](const Object* one) { return one->source->folder(); };
    // Objects without a namespace in unrelated folders need not share one.
    const bool areInOneFolder = std::ranges::count(applied, folderOf(applied.front()), folderOf) == std::ssize(applied);
    if (object.ns.empty() || !areInOneFolder)
      std::erase_if(applied, [&](const Object* one) { return folderOf(one) != folderOf(&object); });
  }
  return latestOfEachName(inCluster(kind, api::Shelf(object.ns)), applied);
}

bool Surroundings::isApplied(const Object& object) const {
  return std::ranges::count(manifests_.after.find(api::GroupKind::of(object), api::Shelf::of(object)), &object) > 0;
}

bool Surroundings::hasAll(api::GroupKind kind, std::string_view ns) const {
  return target_.around && manifests_.isWhole && target_.around->hasAll(kind, ns);
}

bool Surroundings::lacks(api::GroupKind kind, std::string_view ns, std::string_view name) const {
  if (hasPlaceholder(ns) || hasPlaceholder(name) || !hasAll(kind, ns) || find(kind, ns, name) != nullptr) return false;
  const auto mayBeIt = [&](const Object* one) { return couldBeEqual(one->name, name); };
  const bool isOfNamespaces = kind == api::kinds::namespaces;
  return std::ranges::none_of(everywhere_.find(kind, isOfNamespaces ? std::nullopt : std::optional(api::Shelf(ns))),
                              mayBeIt);
}

}  // namespace preroll::cluster
