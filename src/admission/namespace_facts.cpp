#include "admission/namespace_facts.h"

#include "api/kinds.h"
#include "api/stored.h"
#include "manifest/unknown_value.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

/// The manifests of a Namespace. Among loose files, those in the object's own folder hide the others.
std::vector<const Object*> namespaceManifests(const Object& object, const cluster::Surroundings& surroundings) {
  std::vector<const Object*> all = surroundings.manifests().after.find(api::kinds::namespaces, api::Shelf(object.ns));
  const auto isApart = [&](const Object* one) { return one->source->folder() != object.source->folder(); };
  if (surroundings.target().isLoose() && !std::ranges::all_of(all, isApart)) std::erase_if(all, isApart);
  return all;
}

/// An apply takes away what the last one set, and leaves what others did.
bool wasApplied(const Node& entry, std::string_view section, std::span<const Object* const> past) {
  return std::ranges::any_of(past, [&](const Object* old) {
    return api::isLive(*old)
               ? contains(old->annotation(api::lastAppliedAnnotation).string(), jsonString(entry.key()) + ':')
               : static_cast<bool>((*old)["metadata"][section][entry.key()]);
  });
}

}  // namespace

NamespaceFacts::NamespaceFacts(const Object& object, const cluster::Surroundings& surroundings,
                               const api::Server& server)
    : quotas(surroundings.holdingFor(object, api::kinds::quotas)) {
  const std::string_view name = object.effectiveNamespace();
  const std::vector<const Object*> there = surroundings.inCluster(api::kinds::namespaces, api::Shelf(name));
  const std::vector<const Object*> applied = namespaceManifests(object, surroundings);
  const std::vector<const Object*> past =
      surroundings.manifests().before.find(api::kinds::namespaces, api::Shelf(name));
  std::vector<const Delivery*> makers = surroundings.manifests().deliveries;
  std::erase_if(makers, [&](const Delivery* delivery) { return delivery->createdNamespace != name; });

  const bool isBuiltIn = isAmong(name, {"default", "kube-system", "kube-public", "kube-node-lease"});
  const bool isMissing = there.empty() && !isBuiltIn && surroundings.hasAll(api::kinds::namespaces, "");
  const bool isNew = isMissing && past.empty() && (!applied.empty() || !makers.empty());
  isAbsent = isMissing && makers.empty() && surroundings.lacks(api::kinds::namespaces, "", name);
  lacksAccounts = isNew && surroundings.hasAll(api::kinds::serviceAccounts, "default");
  isKnown = !there.empty() || !applied.empty() || isNew;

  Draft metadata({}, arena);
  metadata.setText("name", name);
  for (const std::string_view section : {"labels", "annotations"}) {
    Draft entries(there.empty() ? Field() : (*there.back())["metadata"][section], arena);
    if (!applied.empty())
      std::erase_if(entries.members, [&](const Node& entry) { return wasApplied(entry, section, past); });
    for (const Delivery* maker : section == "labels" ? makers : std::vector<const Delivery*>()) {
      for (const auto& [key, value] : maker->namespaceLabels) entries.setText(key, value);
    }
    for (const Object* manifest : applied) {
      for (const Node& entry : (*manifest)["metadata"][section].members()) entries.set(entry.key(), entry);
    }
    if (section == "labels") entries.setText("kubernetes.io/metadata.name", name);
    if (!entries.members.empty()) metadata.set(section, entries.finish());
  }
  Draft root({}, arena);
  root.set("metadata", metadata.finish());
  for (const std::string_view key : {"spec", "status"}) root.set(key, unknownValue("the Namespace's state", arena));
  tree = root.finish().storedIn(arena);

  enforced = PodSecurity::of(labels(), "enforce", surroundings.target().podSecurity, server);
  warned = PodSecurity::of(labels(), "warn", PodSecurityLevel::privileged, server);
  for (const Object* range : surroundings.holdingFor(object, api::kinds::limitRanges))
    limitRanges.push_back(api::asStored(*range, server, arena));
}

}  // namespace preroll::admission
