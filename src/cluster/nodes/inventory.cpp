#include "cluster/nodes/inventory.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "api/kinds.h"
#include "api/owners.h"
#include "api/pod.h"
#include "api/selector.h"
#include "support/text.h"

namespace preroll::cluster {
namespace {

using model::Count;

/// No sum over the pods of a rollout overflows, and none reaches what a node without a figure is taken to have.
constexpr Count largestAmount = Count{1} << 49;
constexpr Count plenty = Count{1} << 61;

Count inSchedulersUnits(std::string_view resource, Count milli) {
  return std::clamp<Count>(resource == "cpu" ? milli : milli / 1000 + Count{milli % 1000 > 0}, 0, largestAmount);
}

bool hasAutoscalerMark(const Object* node) {
  const auto isMark = [](std::string_view key) {
    return key.starts_with("karpenter.sh/") || key.starts_with("cluster-autoscaler.kubernetes.io/") ||
           key.ends_with("ClusterAutoscaler");
  };
  const Field metadata = (*node)["metadata"];
  return std::ranges::any_of(metadata["labels"].members(), isMark, &Node::key) ||
         std::ranges::any_of(metadata["annotations"].members(), isMark, &Node::key) ||
         std::ranges::any_of((*node)["spec"]["taints"].items(),
                             [&](const Field& taint) { return isMark(taint["key"].string()); }) ||
         isAmong(metadata["labels"]["eks.amazonaws.com/compute-type"].string(), {"auto", "fargate"});
}

bool isAutoscalerName(std::string_view name) {
  return contains(name, "cluster-autoscaler") || contains(name, "karpenter");
}

}  // namespace

std::vector<ResourceAmount> requestsOf(const Field& podSpec) {
  std::vector<ResourceAmount> requests;
  const auto note = [&](const Field& amounts) {
    for (const Node& amount : amounts.members()) {
      if (std::ranges::count(requests, amount.key(), &ResourceAmount::resource) == 0)
        requests.push_back({amount.key()});
    }
  };
  const auto noteAllOf = [&](const Field& holder) {
    for (const std::string_view section : {"requests", "limits"}) note(holder["resources"][section]);
  };
  api::forEachContainer(podSpec, noteAllOf);
  noteAllOf(podSpec);
  note(podSpec["overhead"]);
  for (auto& [resource, amount] : requests)
    amount = inSchedulersUnits(resource, api::milliRequestOf(podSpec, resource));
  std::erase_if(requests, [](const ResourceAmount& request) { return request.amount == 0; });
  return requests;
}

Count allocatableOf(const Object& node, std::string_view resource) {
  const Field amounts = node["status"]["allocatable"] ? node["status"]["allocatable"] : node["status"]["capacity"];
  if (const auto amount = api::Quantity::of(amounts[resource])) return inSchedulersUnits(resource, amount->milli());
  // Every kubelet reports these, so only a node that was written by hand lacks them.
  return !amounts || isAmong(resource, {"cpu", "memory", "pods"}) ? plenty : 0;
}

bool RunningPod::belongsTo(const Object& workload) const {
  const std::pair named(workload.kind, workload.name);
  return (named == std::pair(ownerKind, ownerName) || named == this->workload()) &&
         api::selects(workload["spec"]["selector"], labels());
}

NodeInventory::NodeInventory(const api::KnownCluster* known, std::span<const Object* const> nodes) : known_(known) {
  for (const Object* node : nodes) {
    const auto [id, isNew] = ids_.try_emplace(node->name, nodes_.size());
    (isNew ? nodes_.emplace_back() : nodes_[id->second]) = node;
  }
}

model::NodeId NodeInventory::find(std::string_view name) const {
  const auto found = ids_.find(name);
  return found != ids_.end() ? found->second : model::otherNode;
}

std::span<const RunningPod> NodeInventory::pods() const {
  std::call_once(podsAreRead_, [this] { readPods(); });
  return pods_;
}

void NodeInventory::readPods() const {
  if (known_ == nullptr) return;
  const std::vector<const Object*> all = known_->find(api::kinds::pods, std::nullopt);
  std::set<std::pair<std::string_view, std::string_view>> names;
  // A workload's pods get new names as it rolls, so only the latest file that has any of them counts.
  std::map<std::pair<std::string_view, api::OwnerName>, std::string_view> files;
  for (const Object* object : all | std::views::reverse) {
    const Field owner = api::controllerOf(*object);
    RunningPod pod{.object = object, .ownerKind = owner["kind"].string(), .ownerName = owner["name"].string()};
    const std::string_view ns = object->effectiveNamespace();
    const std::string_view file = object->source->name();
    const std::string_view node = pod.spec()["nodeName"].string();
    if (!names.emplace(ns, object->name).second ||
        (owner && files.try_emplace({ns, pod.workload()}, file).first->second != file) || node.empty() ||
        api::isOver(*object))
      continue;
    pod.node = find(node);
    pod.requests = requestsOf(pod.spec());
    api::forEachHostPort(pod.spec(), [&](const api::HostPort&) { pod.hasHostPorts = true; });
    pod.hasAntiAffinity = !pod.spec()["affinity"]["podAntiAffinity"][api::requiredTerms].items().empty();
    pods_.push_back(std::move(pod));
  }
  std::ranges::reverse(pods_);
}

bool NodeInventory::hasAutoscaler() const {
  if (std::ranges::any_of(nodes_, hasAutoscalerMark)) return true;
  if (known_ == nullptr) return false;
  const auto hasAny = [&](api::GroupKind kind) {
    return std::ranges::any_of(known_->find(kind, std::nullopt),
                               [](const Object* one) { return isAutoscalerName(one->name); });
  };
  return known_->hasNodeAutoscaler() || hasAny({"apps", "Deployment"}) || hasAny({"", "ConfigMap"}) ||
         !known_->find({"karpenter.sh", "NodePool"}, std::nullopt).empty() ||
         std::ranges::any_of(pods(), [](const RunningPod& pod) { return isAutoscalerName(pod.object->name); });
}

const NodeInventory* NodeInventories::of(const api::KnownCluster* known, const api::ObjectIndex& manifests) {
  const bool hasOwn = manifests.has(api::kinds::nodes);
  if (known == nullptr && !hasOwn) return nullptr;
  const std::scoped_lock held(lock_);
  std::unique_ptr<NodeInventory>& inventory = made_[{known, hasOwn ? &manifests : nullptr}];
  if (!inventory) {
    std::vector<const Object*> nodes;
    if (known != nullptr) nodes = known->find(api::kinds::nodes, std::nullopt);
    // A manifest that only labels a node says nothing of the others.
    std::ranges::copy_if(manifests.find(api::kinds::nodes, std::nullopt), std::back_inserter(nodes),
                         [](const Object* node) { return bool((*node)["status"]["allocatable"]); });
    inventory = std::make_unique<NodeInventory>(known, nodes);
  }
  return inventory->nodes().empty() ? nullptr : inventory.get();
}

}  // namespace preroll::cluster
