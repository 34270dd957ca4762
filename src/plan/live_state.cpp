#include "plan/live_state.h"

#include <algorithm>
#include <array>
#include <map>

#include "api/pod.h"
#include "manifest/edit.h"
#include "model/controller.h"
#include "plan/spec.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

using model::Pod;
using model::TemplateId;
using Objects = std::vector<const Object*>;

constexpr TemplateId ownTemplate = 0;
constexpr std::string_view revisionKey = "deployment.kubernetes.io/revision";
constexpr std::string_view hashLabel = "controller-revision-hash";

Field conditionOf(const Object& object, std::string_view type) {
  for (const Field condition : object["status"]["conditions"].items()) {
    if (condition["type"].string() == type) return condition;
  }
  return {};
}

std::optional<Count> annotatedCount(const Object& object, std::string_view key) {
  const auto value = parseInteger(object["metadata"]["annotations"][key].string());
  return value && *value >= 0 && *value <= 2 * largestCount ? value : std::nullopt;
}

/// A terminating or finished pod is as good as missing.
Health healthOf(const Object& pod) {
  constexpr std::array<std::string_view, 7> failures{
      "CrashLoopBackOff", "CreateContainerConfigError", "CreateContainerError", "ErrImageNeverPull",
      "ErrImagePull",     "ImagePullBackOff",           "InvalidImageName"};
  if (api::isOver(pod)) return Health::missing;
  if (conditionOf(pod, "Ready")["status"].string() == "True") return Health::available;
  for (const std::string_view list : {"initContainerStatuses", "containerStatuses"}) {
    for (const Field container : pod["status"][list].items()) {
      if (std::ranges::count(failures, container["state"]["waiting"]["reason"].string()) > 0) return Health::broken;
    }
  }
  return Health::waiting;
}

Count countWith(const Objects& pods, Health health) {
  return std::ranges::count_if(pods, [&](const Object* pod) { return healthOf(*pod) == health; });
}

/// An unscheduled DaemonSet pod names its node in its affinity.
std::string_view nodeOf(const Object& pod) {
  const Field required = pod["spec"]["affinity"]["nodeAffinity"][api::requiredTerms];
  for (const Field term : required["nodeSelectorTerms"].items()) {
    for (const Field match : term["matchFields"].items()) {
      for (const Field value : match["values"].items()) return value.string();
    }
  }
  return pod["spec"]["nodeName"].string(pod.name);
}

LocatedPod locate(const Object& object, Pod pod, Count ordinal = -1) {
  return {pod, ordinal, object["spec"]["nodeName"].string()};
}

Progress progressOf(std::string_view reason) {
  if (reason == "NewReplicaSetAvailable") return Progress::complete;
  if (reason == "ProgressDeadlineExceeded") return Progress::timedOut;
  return reason == "DeploymentPaused" ? Progress::paused : Progress::updated;
}

struct LiveReader {
  WorkloadState& current;
  const Object& workload;
  const cluster::Owners& owners;
  const api::Server& server;
  Arena& arena;
  Assumptions& assumptions;

  model::Spec& spec = current.spec;
  model::State& state = current.state;
  Field status = workload["status"];
  std::map<std::string_view, TemplateId> byHash = {};

  /// Adds the revision that a ReplicaSet or ControllerRevision stands for.
  model::Revision& addRevision(const Object& holder, const Field& written, Count number) {
    Node tree = withValue(written, {"metadata", "labels", "pod-template-hash"}, std::nullopt, arena);
    tree = withValue(tree, {"$patch"}, std::nullopt, arena);
    const Field stored =
        api::asStored(withValue(workload, {"spec", "template"}, tree, arena), server, arena)["spec"]["template"];
    const bool own = state.find(ownTemplate) == nullptr && current.differences(current.podTemplate(), stored).empty();
    const TemplateId id = own ? ownTemplate : current.add({stored});
    current.templates[id].name = holder.name;
    current.templates[id].changeCause = holder["metadata"]["annotations"][changeCauseKey].string();
    return state.revisions.emplace_back(model::Revision{id, number});
  }

  void addPods(TemplateId id, Count count, Count available, Count broken = 0) {
    available = std::clamp<Count>(available, 0, count);
    broken = std::min(broken, count - available);
    state.groups.push_back({{id, Health::available}, available});
    state.groups.push_back({{id, Health::broken}, broken});
    state.groups.push_back({{id, Health::waiting}, count - available - broken});
  }

  /// Goes by counts alone. Outdated pods are taken to be of one revision, and the first to be available.
  void readStatus(Count pods, Count updated, Count available) {
    updated = std::min(updated, pods);
    const Count outdated = pods - updated;
    if (outdated > 0) {
      if (state.revisions.empty())
        state.revisions.push_back({ownTemplate, annotatedCount(workload, revisionKey).value_or(2)});
      const TemplateId previous = previousTemplate();
      addPods(previous, outdated, available);
      if (!state.currentTemplate && spec.kind == WorkloadKind::statefulSet) state.currentTemplate = previous;
    }
    if (state.find(ownTemplate) == nullptr) {
      model::promoteRevision(spec, state, true);
      if (const auto number = annotatedCount(workload, revisionKey)) state.find(ownTemplate)->number = *number;
    }
    addPods(ownTemplate, updated, available - outdated);
    if (outdated > 0 || available < pods) assumptions.podsFromStatus = true;
  }

  TemplateId previousTemplate() {
    if (state.currentTemplate.value_or(ownTemplate) != ownTemplate) return *state.currentTemplate;
    const model::Revision* latest = nullptr;
    for (const model::Revision& revision : state.revisions) {
      if (revision.podTemplate != ownTemplate && (latest == nullptr || revision.number > latest->number))
        latest = &revision;
    }
    return latest != nullptr ? latest->podTemplate : addUnknownRevision();
  }

  TemplateId addUnknownRevision() {
    const TemplateId id = current.add({});
    if (state.numberOf(ownTemplate) == 1) state.find(ownTemplate)->number = 2;
    state.revisions.insert(state.revisions.begin(), {id, std::max<Count>(1, state.numberOf(ownTemplate) - 1)});
    return id;
  }

  void readReplicaSet(const Object& set) {
    model::Revision& revision = addRevision(set, set["spec"]["template"], annotatedCount(set, revisionKey).value_or(0));
    revision.size = countOf(set["spec"]["replicas"], 1);
    revision.desiredReplicas = annotatedCount(set, "deployment.kubernetes.io/desired-replicas");
    revision.maxReplicas = annotatedCount(set, "deployment.kubernetes.io/max-replicas").value_or(0);
    const Objects pods = owners.ownedBy(set, "Pod");
    Count available = pods.empty() ? revision.size : countWith(pods, Health::available);
    if (api::hasStatus(set)) available = countOf(set["status"]["availableReplicas"]);  // This counts minReadySeconds.
    addPods(revision.podTemplate, revision.size, available, countWith(pods, Health::broken));
    for (const Object* pod : pods) {
      if (healthOf(*pod) != Health::missing)
        current.located.push_back(locate(*pod, {revision.podTemplate, healthOf(*pod)}));
    }
  }

  void readDeployment() {
    state.progress = progressOf(conditionOf(workload, "Progressing")["reason"].string());
    for (const Object* set : owners.ownedBy(workload, "ReplicaSet")) readReplicaSet(*set);
    if (state.revisions.empty()) {
      readStatus(countOf(status["replicas"]), countOf(status["updatedReplicas"]), countOf(status["availableReplicas"]));
      for (model::Revision& revision : state.revisions) {
        revision.size = state.totalsOf(revision.podTemplate).pods;
        revision.desiredReplicas = spec.replicas;
        revision.maxReplicas = spec.replicas + allowanceOf(spec).surge;
      }
    }
    for (model::Group& group : state.groups) {
      const bool late = state.progress == Progress::timedOut && group.pod == Pod{ownTemplate, Health::waiting};
      if (late) group.pod.health = Health::broken;
    }
  }

  void readControllerRevisions() {
    for (const Object* revision : owners.ownedBy(workload, "ControllerRevision")) {
      const Field written = (*revision)["data"]["spec"]["template"];
      const TemplateId id = addRevision(*revision, written, countOf((*revision)["revision"])).podTemplate;
      byHash[revision->name] = id;
      byHash[(*revision)["metadata"]["labels"][hashLabel].string(revision->name)] = id;
    }
    if (state.revisions.empty()) {
      state.revisions.push_back({ownTemplate, 1});
      byHash[status["updateRevision"].string()] = ownTemplate;
    }
  }

  TemplateId templateWithHash(std::string_view hash) {
    const auto [entry, added] = byHash.try_emplace(hash);
    if (added) entry->second = hash.empty() ? ownTemplate : addUnknownRevision();
    return entry->second;
  }

  Pod podOf(const Object& pod) {
    const Field labels = pod["metadata"]["labels"];
    const std::string_view generation = labels["pod-template-generation"].string();
    if (!generation.empty() &&
        generation == workload["metadata"]["annotations"]["deprecated.daemonset.template.generation"].string()) {
      return {ownTemplate, healthOf(pod)};
    }
    return {templateWithHash(labels[hashLabel].string()), healthOf(pod)};
  }

  void readStatefulSet() {
    readControllerRevisions();
    if (status["currentRevision"]) state.currentTemplate = templateWithHash(status["currentRevision"].string());
    state.currentReplicas = countOf(status["currentReplicas"]);
    std::map<Count, Pod> byOrdinal;
    for (const Object* pod : owners.ownedBy(workload, "Pod")) {
      const auto ordinal = ordinalOf(*pod);
      if (!ordinal || healthOf(*pod) == Health::missing) continue;
      byOrdinal[*ordinal] = podOf(*pod);
      current.located.push_back(locate(*pod, podOf(*pod), *ordinal));
    }
    Count next = 0;
    for (const auto& [ordinal, pod] : byOrdinal) {
      state.groups.push_back({Pod(), ordinal - next});
      state.groups.push_back({pod, 1});
      next = ordinal + 1;
    }
    if (!owners.ownedBy(workload, "Pod").empty()) return;
    const Count pods = countOf(status["replicas"], api::hasStatus(workload) ? 0 : spec.replicas);
    const bool between = status["currentRevision"].string() != status["updateRevision"].string();
    state.groups.push_back({Pod(), spec.firstOrdinal});
    readStatus(
        pods, between ? countOf(status["updatedReplicas"]) : pods,
        countOf(status["availableReplicas"], countOf(status["readyReplicas"], api::hasStatus(workload) ? 0 : pods)));
    // An update goes down the ordinals, so the pod that it waits for is the lowest of the new ones.
    if (between) std::reverse(state.groups.end() - 3, state.groups.end());
  }

  void readDaemonSet() {
    readControllerRevisions();
    const Objects pods = owners.ownedBy(workload, "Pod");
    std::map<std::string_view, model::Group> nodes;
    for (const Object* pod : pods) {
      if (healthOf(*pod) == Health::missing) continue;
      model::Group& node = nodes[nodeOf(*pod)];
      node.count = 1;
      (node.pod.exists() ? node.surge : node.pod) = podOf(*pod);
      current.located.push_back({.pod = podOf(*pod), .node = nodeOf(*pod)});
    }
    for (const auto& [name, node] : nodes) state.groups.push_back(node);
    if (api::hasStatus(workload)) spec.replicas = countOf(status["desiredNumberScheduled"]);
    if (pods.empty()) {
      const Count unknown = api::hasStatus(workload) ? 0 : spec.replicas;
      readStatus(countOf(status["currentNumberScheduled"], unknown), countOf(status["updatedNumberScheduled"], unknown),
                 countOf(status["numberAvailable"], unknown));
    }
    const Count occupied = endOfOrdinals(state);
    spec.replicas = api::hasStatus(workload) ? std::max(spec.replicas, occupied) : occupied;
    state.groups.push_back({Pod(), spec.replicas - occupied});
  }

  void readBareReplicaSet() {
    const Objects pods = owners.ownedBy(workload, "Pod");
    if (pods.empty()) {
      readStatus(countOf(status["replicas"]), countOf(status["replicas"]), countOf(status["availableReplicas"]));
    } else {
      addBarePods(current, pods);
    }
  }
};

}  // namespace

void readLiveState(WorkloadState& current, const Object& workload, const cluster::Owners& owners,
                   const api::Server& server, Arena& arena, Assumptions& assumptions) {
  LiveReader reader{current, workload, owners, server, arena, assumptions};
  current.isLive = true;
  switch (current.spec.kind) {
    case WorkloadKind::deployment:
      reader.readDeployment();
      break;
    case WorkloadKind::statefulSet:
      reader.readStatefulSet();
      break;
    case WorkloadKind::daemonSet:
      reader.readDaemonSet();
      break;
    case WorkloadKind::replicaSet:
      reader.readBareReplicaSet();
      break;
  }
  current.state.tidy(current.spec.kind);
  Count& broken = assumptions.failingPods;
  for (const model::Group& group : current.state.groups) {
    if (group.pod.health == Health::broken) broken += group.count;
    if (group.surge.health == Health::broken) broken += group.count;
  }
}

void addBarePods(WorkloadState& current, std::span<const Object* const> pods) {
  const auto imageOf = [](const Node& container) { return Field(container)["image"].string(); };
  for (const Object* pod : pods) {
    if (healthOf(*pod) == Health::missing) continue;
    const auto known = std::ranges::find_if(current.templates, [&](const Template& other) {
      return std::ranges::equal(other.tree["spec"]["containers"].items(), (*pod)["spec"]["containers"].items(), {},
                                imageOf, imageOf);
    });
    const auto id = static_cast<TemplateId>(known - current.templates.begin());
    if (known == current.templates.end()) current.add({*pod->root});
    model::State& state = current.state;
    if (state.find(id) == nullptr) state.revisions.push_back({id, std::ssize(state.revisions) + 1});
    state.groups.push_back({{id, healthOf(*pod)}, 1});
    current.located.push_back(locate(*pod, {id, healthOf(*pod)}));
  }
  current.state.tidy(WorkloadKind::replicaSet);
}

}  // namespace preroll::plan
