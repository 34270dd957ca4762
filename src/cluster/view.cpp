#include "cluster/view.h"

#include <algorithm>
#include <array>
#include <utility>

#include "api/config_data.h"
#include "api/helm.h"
#include "api/pod.h"
#include "api/stored.h"
#include "support/parallel.h"
#include "support/text.h"

namespace preroll::cluster {

enum class Role { none, largeConfig, rejectedPods, workload, service, budget, autoscaler };

namespace {

constexpr std::size_t searchableKeys = 32;

Hash keyHash(const Node& map, std::string_view key) { return combine(std::hash<const Node*>()(&map), hashOf(key)); }

/// Common custom resources that configure something and make no pods for a Service to select.
bool makesNoPods(const Object& object) {
  static constexpr std::array<std::string_view, 11> groups = {"cert-manager.io",   "external-secrets.io",
                                                              "bitnami.com",       "networking.istio.io",
                                                              "security.istio.io", "networking.gke.io",
                                                              "cloud.google.com",  "monitoring.googleapis.com",
                                                              "traefik.io",        "keda.sh",
                                                              "autoscaling.k8s.io"};
  return isAmong(object.group, groups) || object.kind.ends_with("Monitor") || object.kind.ends_with("Route") ||
         object.kind.ends_with("Rule") || object.kind.ends_with("Policy");
}

/// The ReplicaSets and pods of a state read from a cluster stand for their owner, which is indexed itself.
bool isOwned(const Object& object) {
  return (object.kind == "Pod" || object.kind == "ReplicaSet" || object.kind == "Job") &&
         !object["metadata"]["ownerReferences"].items().empty();
}

bool hasLargeSection(const Object& config) {
  return std::ranges::any_of(
      api::configSections, [&](std::string_view section) { return config[section].members().size() > searchableKeys; });
}

Role roleOf(const Entry& entry, bool makesPods) {
  const Object& object = *entry.object;
  if (api::isConfig(object)) return hasLargeSection(object) ? Role::largeConfig : Role::none;
  if (entry.rejected) return makesPods || object.isWorkload() ? Role::rejectedPods : Role::none;
  if (makesPods) return isOwned(object) ? Role::none : Role::workload;
  // An empty selector gives a budget every pod, and a Service none.
  if (object.is("", "Service")) {
    const Field spec = object["spec"];
    return spec["selector"].members().empty() || spec["type"].string() == "ExternalName" ? Role::none : Role::service;
  }
  if (object.is("policy", "PodDisruptionBudget"))
    return object["spec"]["selector"].type() == Type::map ? Role::budget : Role::none;
  return api::Autoscaler::of(object) ? Role::autoscaler : Role::none;
}

}  // namespace

/// What can be learnt of an object alone. Reading trees is most of the work of indexing, and this way threads share it.
struct View::Survey {
  Role role = Role::none;
  const Node* podTemplate = nullptr;
  std::optional<WorkloadKind> kind;
  bool custom = false;
  bool operated = false;  ///< An operator may make pods from it.
};

std::vector<Entry> entriesFor(const Target& target) {
  std::vector<Entry> entries;
  entries.reserve(target.objects.size());
  for (const Object& object : target.objects) entries.push_back({&object, &object});
  return entries;
}

View::View(const Target& target, std::vector<Entry> entries, const Sizes& sizes)
    : target_(target), entries_(std::move(entries)), owners_(target), sizes_(sizes) {
  std::vector<Survey> surveys(entries_.size());
  parallelFor(surveys.size(), [&](std::size_t at) { surveys[at] = survey(entries_[at]); }, objectsPerTask);
  names_.reserve(entries_.size());
  for (Entry& entry : entries_) addName(entry);

  // Entries point into these, so they must never grow.
  workloads_.reserve(entries_.size());
  selections_.reserve(entries_.size());
  for (std::size_t at = 0; at < surveys.size(); ++at) classify(entries_[at], surveys[at]);

  linkAutoscalers();
  linkSelectors();
  linkReloads();
}

View::Survey View::survey(Entry& entry) const {
  const Object& object = *entry.object;
  entry.place = {hashOf(object.effectiveNamespace()), isLoose() ? hashOf(object.source->folder()) : 0};
  const Node* podTemplate = api::podTemplateOf(object);
  const Role role = roleOf(entry, podTemplate != nullptr);
  const bool custom = !isBuiltInGroup(object.group);
  return {.role = role,
          .podTemplate = podTemplate,
          .kind = workloadKindOf(object),
          .custom = custom,
          .operated = custom && !entry.rejected && !makesNoPods(object)};
}

void View::addName(Entry& entry) {
  if (entry.object->name.empty()) return;
  Entry* earlier = std::exchange(names_[combine(entry.place.ns, entry.object->nameHash)], &entry);
  if (earlier == nullptr) return;
  entry.earlier = earlier;
  earlier->superseded = true;
  if (earlier->object->source == entry.object->source) return;
  Alternatives& known = withAlternatives_.try_emplace(entry.place.folder, Alternatives{&entry}).first->second;
  known.areMany = known.areMany || (known.first->object->nameHash != entry.object->nameHash &&
                                    known.first->object->source != entry.object->source);
}

void View::classify(Entry& entry, const Survey& survey) {
  if (survey.role == Role::largeConfig) addLargeKeys(*entry.object);
  if (survey.role == Role::rejectedPods) withRejectedPods_.insert(entry.place.ns);
  if (survey.role == Role::workload) {
    entry.workload = &workloads_.emplace_back(Workload{.entry = &entry,
                                                       .object = entry.object,
                                                       .place = entry.place,
                                                       .kind = survey.kind,
                                                       .custom = survey.custom,
                                                       .superseded = entry.superseded,
                                                       .podTemplate = survey.podTemplate});
  }
  if (survey.role == Role::autoscaler) autoscalerEntries_.push_back(&entry);
  if (entry.superseded) return;
  if (survey.role == Role::workload && !api::isHelmHook(*entry.manifest))
    neighbours_.try_emplace(entry.place.within(Reach::folder), entry.workload);
  if (survey.role == Role::service || survey.role == Role::budget)
    entry.selection =
        &selections_.emplace_back(Selection{&entry, entry.object, entry.place, survey.role == Role::service});

  if (survey.operated) withOperators_.insert(entry.place.ns);
}

void View::addLargeKeys(const Object& config) {
  for (const std::string_view section : api::configSections) {
    const Field map = config[section];
    if (map.members().size() <= searchableKeys) continue;
    for (const Node& member : map.members()) largeKeys_.insert(keyHash(*map.node(), member.key()));
  }
}

bool View::hasKey(const Object& config, std::string_view key) const {
  return std::ranges::any_of(api::configSections, [&](std::string_view section) {
    const Field map = config[section];
    return map.members().size() <= searchableKeys ? map[key].node() != nullptr
                                                  : largeKeys_.contains(keyHash(*map.node(), key));
  });
}

void View::linkAutoscalers() {
  // Plain files may hold one workload for several environments, each with its autoscaler in its own folder.
  const auto inFolder = [](Hash target, const Entry& entry) {
    return combine(target, hashOf(entry.object->source->folder()));
  };
  std::unordered_map<Hash, const api::Autoscaler*> byTarget;
  std::unordered_map<Hash, const Entry*> latest;
  for (Entry* entry : autoscalerEntries_) {
    const api::Autoscaler& added = autoscalers_.emplace_back(*api::Autoscaler::of(*entry->object));
    const Hash target =
        combine(entry->place.ns, hashOfName(added.targetGroup, added.targetKind, added.targetName.string()));
    byTarget[target] = byTarget[inFolder(target, *entry)] = &added;
    if (!entry->superseded) entry->rival = std::exchange(latest[combine(target, entry->place.folder)], entry);
  }
  for (Entry& entry : entries_) {
    const Hash target = combine(entry.place.ns, entry.object->nameHash);
    if (const auto found = byTarget.find(target); found != byTarget.end()) {
      const auto near = byTarget.find(inFolder(target, entry));
      entry.autoscaler = (near != byTarget.end() ? near : found)->second;
    } else if (const Entry* old = entry.before; old != nullptr && old->autoscaler != nullptr) {
      // One that the cluster has outlives the apply; one that was only in the old manifests is being removed.
      if (api::isLive(*old->autoscaler->object) || api::hasStatus(*old->manifest)) entry.autoscaler = old->autoscaler;
    }
  }
}

void View::countReplicas(Workload& workload) const {
  if (!workload.kind) return;
  const Entry& entry = *workload.entry;
  const Field written = (*entry.manifest)["spec"]["replicas"];
  if (written && !written.integer()) return;
  workload.replicas = assumedReplicas(*entry.manifest, entry.autoscaler, sizes_).count;
  // Where the manifest is silent, the merge keeps the count that the cluster has.
  const bool wasLive = entry.before != nullptr && api::isLive(*entry.before->manifest);
  if (!written && wasLive && workload.kind != WorkloadKind::daemonSet) {
    const Count least = entry.autoscaler != nullptr ? entry.autoscaler->minReplicas : 0;
    workload.replicas = std::max(least, countOf(workload.spec()["replicas"], 1));
  }
}

const Entry* View::entryOf(const Object* object) const {
  if (entries_.empty() || std::less<>()(object, entries_.front().manifest) ||
      std::less<>()(entries_.back().manifest, object)) {
    return nullptr;
  }
  return &entries_[static_cast<std::size_t>(object - entries_.front().manifest)];
}

const Entry* View::find(const Place& place, std::string_view group, std::string_view kind,
                        std::string_view name) const {
  const auto named = names_.find(combine(place.ns, hashOfName(group, kind, name)));
  return named != names_.end() ? named->second : nullptr;
}

const Workload* View::namesake(const Place& place, std::string_view name) const {
  for (const std::string_view kind : {"Deployment", "StatefulSet", "DaemonSet"}) {
    if (const Entry* entry = find(place, "apps", kind, name)) return entry->workload;
  }
  return nullptr;
}

const Workload* View::neighbour(const Place& place) const {
  const auto found = neighbours_.find(place.within(Reach::folder));
  return found != neighbours_.end() ? found->second : nullptr;
}

}  // namespace preroll::cluster
