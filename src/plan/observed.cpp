#include "plan/observed.h"

#include <algorithm>
#include <array>
#include <map>

#include "manifest/edit.h"
#include "model/controller.h"
#include "plan/spec.h"
#include "support/format.h"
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
  const std::string_view phase = pod["status"]["phase"].string();
  if (pod["metadata"]["deletionTimestamp"] || phase == "Failed" || phase == "Succeeded") return Health::missing;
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
  const Field required = pod["spec"]["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
  for (const Field term : required["nodeSelectorTerms"].items()) {
    for (const Field match : term["matchFields"].items()) {
      for (const Field value : match["values"].items()) return value.string();
    }
  }
  return pod["spec"]["nodeName"].string(pod.name);
}

Progress progressOf(std::string_view reason) {
  if (reason == "NewReplicaSetAvailable") return Progress::complete;
  if (reason == "ProgressDeadlineExceeded") return Progress::timedOut;
  return reason == "DeploymentPaused" ? Progress::paused : Progress::updated;
}

struct Observer {
  Situation& situation;
  const Object& workload;
  const Surroundings& surroundings;
  const api::Server& server;
  Arena& arena;
  std::vector<std::string>& assumptions;

  model::Spec& spec = situation.spec;
  model::State& state = situation.state;
  Field status = workload["status"];
  std::map<std::string_view, TemplateId> byHash = {};

  /// Adds the revision that a ReplicaSet or ControllerRevision stands for.
  model::Revision& addRevision(const Object& holder, const Field& written, Count number) {
    Node tree = withValue(written, {"metadata", "labels", "pod-template-hash"}, std::nullopt, arena);
    tree = withValue(tree, {"$patch"}, std::nullopt, arena);
    const Field stored =
        api::asStored(withValue(workload, {"spec", "template"}, tree, arena), server, arena)["spec"]["template"];
    const bool own =
        state.find(ownTemplate) == nullptr && situation.differences(situation.podTemplate(), stored).empty();
    const TemplateId id = own ? ownTemplate : situation.add({stored});
    situation.templates[id].name = holder.name;
    situation.templates[id].changeCause = holder["metadata"]["annotations"][changeCauseKey].string();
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
    if (outdated > 0 || available < pods) assumptions.emplace_back("its pods are as its status counts them");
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
    const TemplateId id = situation.add({});
    if (state.numberOf(ownTemplate) == 1) state.find(ownTemplate)->number = 2;
    state.revisions.insert(state.revisions.begin(), {id, std::max<Count>(1, state.numberOf(ownTemplate) - 1)});
    return id;
  }

  void readReplicaSet(const Object& set) {
    model::Revision& revision = addRevision(set, set["spec"]["template"], annotatedCount(set, revisionKey).value_or(0));
    revision.size = countOf(set["spec"]["replicas"], 1);
    revision.desiredReplicas = annotatedCount(set, "deployment.kubernetes.io/desired-replicas");
    revision.maxReplicas = annotatedCount(set, "deployment.kubernetes.io/max-replicas").value_or(0);
    const Objects pods = surroundings.ownedBy(set, "Pod");
    Count available = pods.empty() ? revision.size : countWith(pods, Health::available);
    if (hasStatus(set)) available = countOf(set["status"]["availableReplicas"]);  // This counts minReadySeconds.
    addPods(revision.podTemplate, revision.size, available, countWith(pods, Health::broken));
  }

  void readDeployment() {
    state.progress = progressOf(conditionOf(workload, "Progressing")["reason"].string());
    for (const Object* set : surroundings.ownedBy(workload, "ReplicaSet")) readReplicaSet(*set);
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
    for (const Object* revision : surroundings.ownedBy(workload, "ControllerRevision")) {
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
    for (const Object* pod : surroundings.ownedBy(workload, "Pod")) {
      const auto ordinal = parseInteger(pod->name.substr(pod->name.rfind('-') + 1));
      if (ordinal && *ordinal <= 2 * largestCount && healthOf(*pod) != Health::missing)
        byOrdinal[*ordinal] = podOf(*pod);
    }
    Count next = 0;
    for (const auto& [ordinal, pod] : byOrdinal) {
      state.groups.push_back({Pod(), ordinal - next});
      state.groups.push_back({pod, 1});
      next = ordinal + 1;
    }
    if (!surroundings.ownedBy(workload, "Pod").empty()) return;
    const Count pods = countOf(status["replicas"], hasStatus(workload) ? 0 : spec.replicas);
    const bool between = status["currentRevision"].string() != status["updateRevision"].string();
    state.groups.push_back({Pod(), spec.firstOrdinal});
    readStatus(pods, between ? countOf(status["updatedReplicas"]) : pods,
               countOf(status["availableReplicas"], countOf(status["readyReplicas"], hasStatus(workload) ? 0 : pods)));
    // An update goes down the ordinals, so the pod that it waits for is the lowest of the new ones.
    if (between) std::reverse(state.groups.end() - 3, state.groups.end());
  }

  void readDaemonSet() {
    readControllerRevisions();
    const Objects pods = surroundings.ownedBy(workload, "Pod");
    std::map<std::string_view, model::Group> nodes;
    for (const Object* pod : pods) {
      if (healthOf(*pod) == Health::missing) continue;
      model::Group& node = nodes[nodeOf(*pod)];
      node.count = 1;
      (node.pod.exists() ? node.surge : node.pod) = podOf(*pod);
    }
    for (const auto& [name, node] : nodes) state.groups.push_back(node);
    if (hasStatus(workload)) spec.replicas = countOf(status["desiredNumberScheduled"]);
    if (pods.empty()) {
      const Count unknown = hasStatus(workload) ? 0 : spec.replicas;
      readStatus(countOf(status["currentNumberScheduled"], unknown), countOf(status["updatedNumberScheduled"], unknown),
                 countOf(status["numberAvailable"], unknown));
    }
    const Count occupied = endOfOrdinals(state);
    spec.replicas = hasStatus(workload) ? std::max(spec.replicas, occupied) : occupied;
    state.groups.push_back({Pod(), spec.replicas - occupied});
  }

  void readBareReplicaSet() {
    const Objects pods = surroundings.ownedBy(workload, "Pod");
    if (pods.empty()) {
      readStatus(countOf(status["replicas"]), countOf(status["replicas"]), countOf(status["availableReplicas"]));
    } else {
      addBarePods(situation, pods);
    }
  }
};

}  // namespace

void observe(Situation& situation, const Object& workload, const Surroundings& surroundings, const api::Server& server,
             Arena& arena, std::vector<std::string>& assumptions) {
  Observer observer{situation, workload, surroundings, server, arena, assumptions};
  switch (situation.spec.kind) {
    case WorkloadKind::deployment:
      observer.readDeployment();
      break;
    case WorkloadKind::statefulSet:
      observer.readStatefulSet();
      break;
    case WorkloadKind::daemonSet:
      observer.readDaemonSet();
      break;
    case WorkloadKind::replicaSet:
      observer.readBareReplicaSet();
      break;
  }
  situation.state.tidy(situation.spec.kind);
  Count broken = 0;
  for (const model::Group& group : situation.state.groups) {
    if (group.pod.health == Health::broken) broken += group.count;
    if (group.surge.health == Health::broken) broken += group.count;
  }
  if (broken > 0) assumptions.push_back(fmt::format("{} failing now will not recover", counted(broken, "pod")));
}

void addBarePods(Situation& situation, std::span<const Object* const> pods) {
  const auto imageOf = [](const Node& container) { return Field(container)["image"].string(); };
  for (const Object* pod : pods) {
    if (healthOf(*pod) == Health::missing) continue;
    const auto known = std::ranges::find_if(situation.templates, [&](const Template& other) {
      return std::ranges::equal(other.tree["spec"]["containers"].items(), (*pod)["spec"]["containers"].items(), {},
                                imageOf, imageOf);
    });
    const auto id = static_cast<TemplateId>(known - situation.templates.begin());
    if (known == situation.templates.end()) situation.add({*pod->root});
    model::State& state = situation.state;
    if (state.find(id) == nullptr) state.revisions.push_back({id, std::ssize(state.revisions) + 1});
    state.groups.push_back({{id, healthOf(*pod)}, 1});
  }
  situation.state.tidy(WorkloadKind::replicaSet);
}

}  // namespace preroll::plan
