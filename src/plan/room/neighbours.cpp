#include "plan/room/neighbours.h"

#include <map>
#include <set>

#include "api/kinds.h"
#include "api/stored.h"
#include "cluster/nodes/node_filters.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

using cluster::RunningPod;

const Object* workloadOf(const RunningPod& pod, const api::ObjectIndex& side) {
  const auto [kind, name] = pod.workload();
  if (!isAmong(kind, workloadKinds)) return nullptr;
  const std::vector<const Object*> all = side.find({"apps", kind}, api::Shelf(pod.object->ns));
  const auto found = std::ranges::find(all, name, &Object::name);
  return found != all.end() ? *found : nullptr;
}

/// Whether the change may take the pod away: its workload is gone from the manifests, shrinks or is edited.
bool changesToo(const RunningPod& pod, const cluster::Manifests& manifests) {
  const Object* before = workloadOf(pod, manifests.before);
  if (before == nullptr) return false;
  const Object* after = workloadOf(pod, manifests.after);
  if (after == nullptr) return !api::isLive(*before);
  const auto requestsIn = [](const Object* workload) {
    std::map<std::string_view, Count> amounts;
    for (const auto& [resource, amount] : cluster::requestsOf((*workload)["spec"]["template"]["spec"]))
      amounts[resource] = amount;
    return amounts;
  };
  const Count replicas = cluster::countOf((*before)["spec"]["replicas"], 1);
  if (cluster::countOf((*after)["spec"]["replicas"], replicas) < replicas) return true;
  // What the cluster stores differs from any manifest in its defaults.
  return api::isLive(*before)
             ? requestsIn(before) != requestsIn(after)
             : toJson(*(*before)["spec"]["template"].nearest()) != toJson(*(*after)["spec"]["template"].nearest());
}

}  // namespace

Neighbours::Neighbours(const Site& site, const Supposition& supposition, Arena& arena) {
  const cluster::NodeInventory& inventory = *site.nodes();
  nodes.reserve(inventory.nodes().size() + 1);
  for (const Object* node : inventory.nodes()) nodes.push_back(*node);
  if (supposition.copiedNode) {
    constexpr std::string_view name = "a new node";
    nodes.push_back(withValue(nodes[*supposition.copiedNode], {"metadata", "labels", cluster::hostnameLabel},
                              stringNode(name, arena), arena));
    nodes.back().name = name;
  }

  std::vector<const Object*> deleted;
  for (const cluster::Workload& old : site.pods.oldWorkloads()) {
    if (old.kind && old.entry->handling.fate == api::Fate::deleted) deleted.push_back(old.object);
  }
  others.reserve(inventory.pods().size());
  for (const RunningPod& pod : inventory.pods()) {
    const auto owns = [&](const Object* workload) {
      return pod.belongsTo(*workload) && pod.object->effectiveNamespace() == workload->effectiveNamespace();
    };
    if (owns(site.entry.manifest) || (site.entry.before != nullptr && owns(site.entry.before->manifest))) {
      own.push_back(&pod);
    } else if (pod.node != model::otherNode && std::ranges::none_of(deleted, owns)) {
      others.push_back({&pod, pod.node});
      if (pod.node == supposition.copiedNode && pod.ownerKind == "DaemonSet")
        others.push_back({&pod, static_cast<model::NodeId>(nodes.size() - 1)});
    }
  }
}

std::vector<std::string> Neighbours::dropThoseThatMayGo(const Site& site, const Field& podSpec) {
  const Object& workload = *site.entry.manifest;
  const Count priority =
      mayPreempt(podSpec) ? priorityOf(podSpec, site.surroundings()) : std::numeric_limits<Count>::min();
  std::set<std::string> ways;
  std::map<std::pair<std::string_view, std::string_view>, bool> changing;
  std::erase_if(others, [&](const Other& other) {
    const RunningPod& pod = *other.pod;
    const auto [changes, isNew] = changing.try_emplace({pod.object->ns, pod.ownerName});
    if (isNew) changes->second = changesToo(pod, site.surroundings().manifests());
    if (priorityOf(pod.spec(), site.surroundings()) < priority) {
      ways.emplace(byPreemption);
    } else if (pod.ownerKind == "Job") {
      ways.emplace("a Job ends");
    } else if (changes->second) {
      ways.emplace("another workload of this change makes room");
    } else if (workload.ns.empty() && pod.belongsTo(workload)) {
      ways.insert(fmt::format("the pods in namespace {} are its own (--namespace)", quote(pod.object->ns)));
    } else {
      return false;
    }
    return true;
  });
  return {ways.begin(), ways.end()};
}

Count priorityOf(const Field& podSpec, const cluster::Surroundings& surroundings) {
  if (const auto given = podSpec["priority"].integer()) return *given;
  const Field name = podSpec["priorityClassName"];
  const Object* priorityClass = name ? surroundings.find(api::kinds::priorityClasses, "", name.string()) : nullptr;
  return priorityClass != nullptr ? (*priorityClass)["value"].integer(0) : name ? cluster::largestCount : 0;
}

}  // namespace preroll::plan
