#include "rules/index/index.h"

#include <algorithm>
#include <array>
#include <utility>

#include "plan/spec.h"
#include "rules/index/pod_spec.h"

namespace preroll::rules {
namespace {

constexpr std::size_t searchableKeys = 32;

Hash nameHash(const Place& place, std::string_view group, std::string_view kind, std::string_view name) {
  return combine(combine(place.ns, hashOf(group)), combine(hashOf(kind), hashOf(name)));
}

Hash keyHash(const Node& map, std::string_view key) { return combine(std::hash<const Node*>()(&map), hashOf(key)); }

/// Common custom resources that configure something and make no pods for a Service to select.
bool makesNoPods(const Object& object) {
  static constexpr std::array<std::string_view, 11> groups = {"cert-manager.io",   "external-secrets.io",
                                                              "bitnami.com",       "networking.istio.io",
                                                              "security.istio.io", "networking.gke.io",
                                                              "cloud.google.com",  "monitoring.googleapis.com",
                                                              "traefik.io",        "keda.sh",
                                                              "autoscaling.k8s.io"};
  return std::ranges::find(groups, object.group) != groups.end() || object.kind.ends_with("Monitor") ||
         object.kind.ends_with("Route") || object.kind.ends_with("Rule") || object.kind.ends_with("Policy");
}

/// The ReplicaSets and pods of a state read from a cluster stand for their owner, which is indexed itself.
bool isOwned(const Object& object) {
  return (object.kind == "Pod" || object.kind == "ReplicaSet" || object.kind == "Job") &&
         !object["metadata"]["ownerReferences"].items().empty();
}

}  // namespace

std::optional<ScaleTarget> scaleTargetOf(const Object& object) {
  if (!object.is("autoscaling", "HorizontalPodAutoscaler") && !object.is("keda.sh", "ScaledObject")) return {};
  const Field reference = object["spec"]["scaleTargetRef"];
  const std::string_view apiVersion = reference["apiVersion"].string("apps/v1");
  const std::size_t slash = apiVersion.find('/');
  return ScaleTarget{apiVersion.substr(0, slash == std::string_view::npos ? 0 : slash),
                     reference["kind"].string("Deployment"), reference["name"]};
}

Index::Index(const Target& target, std::vector<Entry> entries, const plan::Options& options)
    : entries_(std::move(entries)), complete_(target.complete), loose_(!target.rendered && !target.declared) {
  placeEntries();
  names_.reserve(entries_.size());
  for (Entry& entry : entries_) addName(entry);

  // Entries point into these, so they must never grow.
  workloads_.reserve(entries_.size());
  selections_.reserve(entries_.size());
  for (Entry& entry : entries_) classify(entry);

  linkAutoscalers();
  for (Workload& workload : workloads_) resolveNumbers(workload, options);
  linkSelectors();
}

void Index::placeEntries() {
  const Source* source = nullptr;
  Hash folder = 0;
  for (Entry& entry : entries_) {
    if (loose_ && entry.object->source != source) {
      source = entry.object->source;
      folder = hashOf(source->folder());
    }
    entry.place = {hashOf(entry.object->effectiveNamespace()), folder};
  }
}

void Index::addName(Entry& entry) {
  const Object& object = *entry.object;
  if (object.name.empty()) return;
  Entry* earlier = std::exchange(names_[nameHash(entry.place, object.group, object.kind, object.name)], &entry);
  if (earlier == nullptr) return;
  entry.earlier = earlier->object;
  earlier->superseded = true;
  if (earlier->object->source != object.source) withAlternatives_.insert(entry.place.folder);
}

void Index::classify(Entry& entry) {
  const Object& object = *entry.object;
  if (isConfig(object)) {
    addLargeKeys(object);
    return;
  }
  const Node* podTemplate = podTemplateOf(object);
  if (entry.rejected) {
    if (podTemplate != nullptr || object.isWorkload()) withRejectedPods_.insert(entry.place.ns);
    return;
  }
  const bool custom = !isBuiltInGroup(object.group);
  if (podTemplate != nullptr) {
    if (isOwned(object)) return;
    entry.workload = &workloads_.emplace_back(Workload{.object = &object,
                                                       .place = entry.place,
                                                       .kind = plan::workloadKindOf(object),
                                                       .custom = custom,
                                                       .superseded = entry.superseded,
                                                       .podTemplate = podTemplate,
                                                       .plan = entry.plan});
    if (!entry.superseded) neighbours_.try_emplace(entry.place.within(Reach::folder), entry.workload);
  } else if (entry.superseded) {
    return;
  } else if (object.is("", "Service") || object.is("policy", "PodDisruptionBudget")) {
    const Selection selection{&object, entry.place};
    // An empty selector gives a budget every pod, and a Service none.
    const bool selects = selection.isService() ? !selection.selector().members().empty() &&
                                                     object["spec"]["type"].string() != "ExternalName"
                                               : selection.selector().type() == Type::map;
    if (selects) entry.selection = &selections_.emplace_back(selection);
  } else if (scaleTargetOf(object)) {
    autoscalers_.push_back(&entry);
  }
  if (custom && !makesNoPods(object)) withOperators_.insert(entry.place.ns);
}

void Index::addLargeKeys(const Object& config) {
  for (const std::string_view section : configSections) {
    const Field map = config[section];
    if (map.members().size() <= searchableKeys) continue;
    for (const Node& member : map.members()) largeKeys_.insert(keyHash(*map.node(), member.key()));
  }
}

bool Index::hasKey(const Object& config, std::string_view key) const {
  return std::ranges::any_of(configSections, [&](std::string_view section) {
    const Field map = config[section];
    return map.members().size() <= searchableKeys ? map[key].node() != nullptr
                                                  : largeKeys_.contains(keyHash(*map.node(), key));
  });
}

void Index::linkAutoscalers() {
  for (const Entry* autoscaler : autoscalers_) {
    const ScaleTarget target = *scaleTargetOf(*autoscaler->object);
    const Entry* scaled = find(autoscaler->place, target.group, target.kind, target.name.string());
    if (scaled != nullptr && scaled->workload != nullptr) scaled->workload->autoscaler = autoscaler->object;
  }
}

const Entry* Index::entryOf(const Object* object) const {
  if (entries_.empty() || std::less<>()(object, entries_.front().object) ||
      std::less<>()(entries_.back().object, object)) {
    return nullptr;
  }
  return &entries_[static_cast<std::size_t>(object - entries_.front().object)];
}

const Entry* Index::find(const Place& place, std::string_view group, std::string_view kind,
                         std::string_view name) const {
  const auto named = names_.find(nameHash(place, group, kind, name));
  return named != names_.end() ? named->second : nullptr;
}

const Workload* Index::namesake(const Place& place, std::string_view name) const {
  for (const std::string_view kind : {"Deployment", "StatefulSet", "DaemonSet"}) {
    if (const Entry* entry = find(place, "apps", kind, name)) return entry->workload;
  }
  return nullptr;
}

const Workload* Index::neighbour(const Place& place) const {
  const auto found = neighbours_.find(place.within(Reach::folder));
  return found != neighbours_.end() ? found->second : nullptr;
}

}  // namespace preroll::rules
