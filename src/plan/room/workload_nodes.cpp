#include "plan/room/workload_nodes.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "api/kinds.h"
#include "api/pod.h"
#include "cluster/nodes/separation.h"
#include "cluster/nodes/volumes.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

using model::Filter;
using model::NodeId;
using model::TemplateId;

// Topologies that no label gives. No key has a space.
constexpr std::string_view eachNode = "each node";
constexpr std::string_view allNodes = "all nodes";

void rule(Filter& first, Filter filter) { first = std::min(first, filter); }

cluster::LabelledPod labelledPodOf(const cluster::RunningPod& pod) {
  return {pod.object->effectiveNamespace(), pod.labels()};
}

Field requiredOf(const Field& podSpec, std::string_view affinity) {
  return podSpec["affinity"][affinity][api::requiredTerms];
}

std::string_view wordsFor(Filter filter) {
  constexpr std::string_view claimInUse =
      "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another "
      "pod";
  constexpr std::string_view words[] = {"",
                                        "node(s) were unschedulable",
                                        "node(s) didn't match the requested node name",
                                        "node(s) had untolerated taint(s)",
                                        "node(s) didn't match Pod's node affinity/selector",
                                        "node(s) didn't have free ports for the requested pod ports",
                                        "",
                                        claimInUse,
                                        "node(s) didn't match PersistentVolume's node affinity",
                                        "node(s) had no available volume zone",
                                        "node(s) didn't match pod topology spread constraints (missing required label)",
                                        "node(s) didn't match pod topology spread constraints",
                                        "node(s) didn't match pod affinity rules",
                                        "node(s) didn't match pod anti-affinity rules",
                                        "node(s) didn't satisfy existing pods anti-affinity rules",
                                        ""};
  static_assert(std::size(words) == static_cast<std::size_t>(Filter::none) + 1);
  return words[static_cast<std::size_t>(filter)];
}

}  // namespace

WorkloadNodes::WorkloadNodes(const WorkloadState& current, const Site& site, const Supposition& supposition)
    : site_(site),
      neighbours_(site, supposition, arena_),
      inUse_(current.templatesInUse()),
      pods_(current.templates.size()) {
  // What its own controller adds to a pod is looked after here, so admission is asked for a plain one.
  Object plain = current.stored;
  plain.kind = "ReplicaSet";
  for (const TemplateId id : inUse_) {
    const Field tree = current.treeOf(id);
    const Object pod = site.pods.podOf(plain, tree ? *tree.node() : Node(), arena_);
    const Object labelled = withRoot(pod, cluster::labelsOfRevision(tree, current.stored.kind, id, arena_), arena_);
    pods_[id] = {pod["spec"], {plain.effectiveNamespace(), *labelled.root}};
  }
  if (supposition.roomIsFreed)
    waysToFreeRoom_ = neighbours_.dropThoseThatMayGo(site, podSpecOf(current.spec.podTemplate));
  model_.needs.resize(pods_.size());
  addResources();
  const bool isDaemonSet = current.spec.kind == WorkloadKind::daemonSet;
  for (const TemplateId id : inUse_) {
    for (const Object& node : neighbours_.nodes)
      model_.needs[id].byNode.push_back(
          filterNode(podSpecOf(id), isDaemonSet ? cluster::PodOwner::daemonSet : cluster::PodOwner::other, node));
    addPorts(id);
    if (!isDaemonSet && podSpecOf(id)["nodeName"]) continue;
    addAntiAffinity(id);
    addAffinity(id);
    addSpreads(id);
    if (isDaemonSet) {
      confineSpreadsToEachNode(id);
    } else {
      addClaims(id, current);
    }
  }
  addClaimTemplates(current);
}

void WorkloadNodes::addResources() {
  resources_ = {"pods"};
  const auto indexOf = [&](std::string_view resource) {
    return static_cast<std::size_t>(std::ranges::find(resources_, resource) - resources_.begin());
  };
  for (const TemplateId id : inUse_) {
    for (const auto& [resource, amount] : cluster::requestsOf(podSpecOf(id))) {
      if (indexOf(resource) == resources_.size()) resources_.push_back(resource);
    }
  }
  for (const TemplateId id : inUse_) {
    std::vector<Count>& requests = model_.needs[id].requests;
    requests.resize(resources_.size());
    for (const auto& [resource, amount] : cluster::requestsOf(podSpecOf(id))) requests[indexOf(resource)] = amount;
    requests.front() = 1;
  }
  for (const Object& node : neighbours_.nodes) {
    std::vector<Count>& free = model_.free.emplace_back();
    for (const std::string_view resource : resources_) free.push_back(cluster::allocatableOf(node, resource));
  }
  for (const auto& [pod, node] : neighbours_.others) {
    std::vector<Count>& free = model_.free[node];
    --free.front();
    for (const auto& [resource, amount] : pod->requests) {
      if (const std::size_t at = indexOf(resource); at < free.size()) free[at] = std::max<Count>(0, free[at] - amount);
    }
  }
}

model::TopologyId WorkloadNodes::topologyFor(std::string_view key) {
  const auto id = static_cast<model::TopologyId>(std::ranges::find(topologyKeys_, key) - topologyKeys_.begin());
  if (id < topologyKeys_.size()) return id;
  topologyKeys_.push_back(key);
  model::Topology& topology = model_.topologies.emplace_back();
  std::unordered_map<std::string_view, model::Domain> domains;
  for (const Object& node : neighbours_.nodes) {
    const Field label = node["metadata"]["labels"][key];
    // Every kubelet sets the host name, so only a node that was written by hand lacks it.
    const bool goesByName = key == eachNode || (key == cluster::hostnameLabel && !label);
    if (!label && !goesByName && key != allNodes) {
      topology.domainOf.push_back(model::noDomain);
      continue;
    }
    const model::Domain domain =
        domains.try_emplace(goesByName ? node.name : label.string(), domains.size()).first->second;
    topology.domainOf.push_back(domain);
    topology.sizes.resize(domains.size());
    ++topology.sizes[domain];
  }
  return id;
}

void WorkloadNodes::closeDomains(TemplateId id, std::string_view key, std::span<const NodeId> of, Filter filter) {
  if (of.empty()) return;
  const model::Topology& topology = model_.topologies[topologyFor(key)];
  std::vector<bool> isClosed(topology.sizes.size());
  for (const NodeId node : of) {
    if (topology.domainOf[node] != model::noDomain) isClosed[topology.domainOf[node]] = true;
  }
  for (NodeId node = 0; node < model_.count(); ++node) {
    if (topology.domainOf[node] != model::noDomain && isClosed[topology.domainOf[node]])
      rule(model_.needs[id].byNode[node], filter);
  }
}

void WorkloadNodes::addPorts(TemplateId id) {
  for (const TemplateId other : inUse_) {
    if (cluster::sharedHostPort(podSpecOf(id), podSpecOf(other)))
      model_.needs[id].repulsions.push_back({Filter::ports, topologyFor(eachNode), other});
  }
  for (const auto& [pod, node] : neighbours_.others) {
    if (pod->hasHostPorts && cluster::sharedHostPort(pod->spec(), podSpecOf(id)))
      rule(model_.needs[id].byNode[node], Filter::ports);
  }
}

void WorkloadNodes::addVolume(std::string_view claim, std::vector<Filter>& byNode) const {
  const std::string_view ns = site_.entry.manifest->ns;
  const cluster::Surroundings& surroundings = site_.surroundings();
  const Object* written = surroundings.find(api::kinds::claims, ns, claim);
  const Object* volume = written != nullptr ? cluster::boundVolumeOf(*written, surroundings) : nullptr;
  for (NodeId node = 0; volume != nullptr && node < model_.count(); ++node)
    rule(byNode[node], cluster::filterNodeForVolume(*volume, neighbours_.nodes[node]));
}

void WorkloadNodes::addClaims(TemplateId id, const WorkloadState& current) {
  model::PodNeeds& needs = model_.needs[id];
  const auto templates = current.stored["spec"]["volumeClaimTemplates"].items();
  for (const Field volume : podSpecOf(id)["volumes"].items()) {
    const std::string_view claim = volume["persistentVolumeClaim"]["claimName"].string();
    const auto isOverridden = [&](const Field& one) {
      return one["metadata"]["name"].string() == volume["name"].string();
    };
    if (claim.empty() || std::ranges::any_of(templates, isOverridden)) continue;
    addVolume(claim, needs.byNode);
    if (!site_.surroundings().lacks(api::kinds::claims, site_.entry.manifest->effectiveNamespace(), claim)) continue;
    missingClaim_ = claim;
    std::ranges::fill(needs.byNode, Filter::missingClaim);
  }
  for (const cluster::ExclusiveClaim& claim :
       exclusiveClaimsOf(podSpecOf(id), site_.entry, site_.view, site_.surroundings())) {
    // Some storage does not enforce ReadWriteOnce, and several replicas that share a claim are a sign of that.
    if (!claim.onePod && !claim.isDisk && (claim.isLocal() || current.spec.replicas > 1)) continue;
    for (const TemplateId other : inUse_) {
      if (!cluster::mountsClaim(podSpecOf(other), claim.name.string())) continue;
      if (claim.onePod) {
        needs.repulsions.push_back({Filter::claimInUse, topologyFor(allNodes), other});
      } else {
        needs.sharesDiskWith.push_back(other);
      }
    }
    for (const auto& [pod, node] : claim.onePod ? neighbours_.others : std::span<const Neighbours::Other>()) {
      if (labelledPodOf(*pod).ns == pods_[id].labelled.ns && cluster::mountsClaim(pod->spec(), claim.name.string()))
        closeDomains(id, allNodes, {&node, 1}, Filter::claimInUse);
    }
  }
}

void WorkloadNodes::addClaimTemplates(const WorkloadState& current) {
  const model::Spec& spec = current.spec;
  const auto templates = current.stored["spec"]["volumeClaimTemplates"].items();
  if (templates.empty()) return;
  for (const Object* claim : site_.surroundings().find(api::kinds::claims, api::Shelf(current.stored.ns))) {
    const std::size_t dash = claim->name.rfind('-');
    const auto ordinal = dash != std::string_view::npos ? parseInteger(claim->name.substr(dash + 1)) : std::nullopt;
    const auto makesIt = [&](const Field& one) {
      return claim->name.substr(0, dash) == fmt::format("{}-{}", one["metadata"]["name"].string(), current.stored.name);
    };
    const Count end = std::max(spec.firstOrdinal + spec.replicas, endOfOrdinals(current.state));
    if (ordinal && *ordinal < end && std::ranges::any_of(templates, makesIt))
      addVolume(claim->name, model_.volumes.try_emplace(*ordinal, model_.count(), Filter::none).first->second);
  }
  std::erase_if(model_.volumes, [](const auto& one) { return std::ranges::min(one.second) == Filter::none; });
}

void WorkloadNodes::addSpreads(TemplateId id) {
  const OwnPod& own = pods_[id];
  model::PodNeeds& needs = model_.needs[id];
  std::vector<Field> constraints;
  for (const Field constraint : own.spec["topologySpreadConstraints"].items()) {
    if (constraint["whenUnsatisfiable"].string() != "DoNotSchedule") continue;
    constraints.push_back(constraint);
    needs.spreads.push_back({topologyFor(constraint["topologyKey"].string()),
                             cluster::countOf(constraint["maxSkew"], 1), cluster::countOf(constraint["minDomains"], 1),
                             std::vector<bool>(pods_.size())});
  }
  // A node that lacks the label of one constraint counts for none.
  std::vector<bool> isLabelled(model_.count(), true);
  for (const model::Spread& spread : needs.spreads) {
    for (NodeId node = 0; node < model_.count(); ++node) {
      if (model_.topologies[spread.topology].domainOf[node] != model::noDomain) continue;
      isLabelled[node] = false;
      rule(needs.byNode[node], Filter::spreadLabel);
    }
  }
  for (std::size_t at = 0; at < constraints.size(); ++at) {
    const Field& constraint = constraints[at];
    model::Spread& spread = needs.spreads[at];
    const model::Topology& topology = model_.topologies[spread.topology];
    spread.others.assign(topology.sizes.size(), model::Spread::leftOut);
    for (NodeId node = 0; node < model_.count(); ++node) {
      spread.includes.push_back(isLabelled[node] &&
                                cluster::includesNode(constraint, own.spec, neighbours_.nodes[node]));
      if (spread.includes.back()) spread.others[topology.domainOf[node]] = 0;
    }
    for (const TemplateId other : inUse_)
      spread.matches[other] = cluster::countsForSpread(constraint, own.labelled.labels, pods_[other].labelled.labels);
    for (const auto& [pod, node] : neighbours_.others) {
      if (spread.includes[node] && labelledPodOf(*pod).ns == own.labelled.ns &&
          cluster::countsForSpread(constraint, own.labelled.labels, pod->labels()))
        ++spread.others[topology.domainOf[node]];
    }
  }
}

/// A DaemonSet's pod is tied to its node, which is thus its only domain. That is too few only for `minDomains`.
void WorkloadNodes::confineSpreadsToEachNode(TemplateId id) {
  for (const model::Spread& spread : std::exchange(model_.needs[id].spreads, {})) {
    for (const TemplateId other :
         spread.minDomains > 1 && spread.maxSkew == 1 ? inUse_ : std::span<const TemplateId>()) {
      if (spread.matches[other]) model_.needs[id].repulsions.push_back({Filter::spread, topologyFor(eachNode), other});
    }
  }
}

/// Pods that the cluster is not known to have may still be there, or come with this change.
bool WorkloadNodes::mayMeetUnseenPods(const Field& terms, const cluster::LabelledPod& own) const {
  const cluster::Surroundings& surroundings = site_.surroundings();
  const auto looksFurther = [](const Field& term) { return term["namespaces"] || term["namespaceSelector"]; };
  if (!surroundings.hasAll(api::kinds::pods, own.ns) || std::ranges::any_of(terms.items(), looksFurther)) return true;
  for (const std::string_view kind : workloadKinds) {
    for (const Object* workload : surroundings.manifests().after.find({"apps", kind}, api::Shelf(own.ns))) {
      const Field labels = (*workload)["spec"]["template"]["metadata"]["labels"];
      const auto selects = [&](const Field& term) { return cluster::selectsLabels(term, own.labels, labels); };
      if (std::ranges::all_of(terms.items(), selects)) return true;
    }
  }
  return false;
}

void WorkloadNodes::addAffinity(TemplateId id) {
  const OwnPod& own = pods_[id];
  const Field terms = requiredOf(own.spec, "podAffinity");
  if (terms.items().empty()) return;
  const auto matches = [&](const cluster::LabelledPod& other) {
    return std::ranges::all_of(
        terms.items(), [&](const Field& term) { return selectsPod(term, own.labelled, other, site_.surroundings()); });
  };
  model::Affinity affinity{{}, std::vector<bool>(pods_.size())};
  for (const TemplateId other : inUse_) affinity.matches[other] = matches(pods_[other].labelled);
  std::vector<NodeId> hosts;
  for (const auto& [pod, node] : neighbours_.others) {
    if (matches(labelledPodOf(*pod))) hosts.push_back(node);
  }
  if (hosts.empty() && !affinity.matches[id] && mayMeetUnseenPods(terms, own.labelled)) {
    assumesAffinity_ = true;
    return;
  }
  const bool isAmongOwn = std::ranges::count(affinity.matches, true) > 0;
  for (const Field term : terms.items()) {
    const model::TopologyId topologyId = topologyFor(term["topologyKey"].string());
    const model::Topology& topology = model_.topologies[topologyId];
    std::vector<bool> hasOther(topology.sizes.size());
    for (const NodeId node : hosts) {
      if (topology.domainOf[node] != model::noDomain) hasOther[topology.domainOf[node]] = true;
    }
    for (NodeId node = 0; node < model_.count(); ++node) {
      const model::Domain domain = topology.domainOf[node];
      if (domain == model::noDomain || !(isAmongOwn || hasOther[domain]))
        rule(model_.needs[id].byNode[node], Filter::affinity);
    }
    affinity.terms.push_back({topologyId, std::move(hasOther)});
  }
  if (isAmongOwn) model_.needs[id].affinity = std::move(affinity);
}

void WorkloadNodes::addAntiAffinity(TemplateId id) {
  const cluster::LabelledPod& own = pods_[id].labelled;
  const cluster::Surroundings& surroundings = site_.surroundings();
  const auto repel = [&](Filter filter, const Field& term, TemplateId other) {
    model_.needs[id].repulsions.push_back({filter, topologyFor(term["topologyKey"].string()), other});
  };
  for (const Field term : requiredOf(podSpecOf(id), "podAntiAffinity").items()) {
    for (const TemplateId other : inUse_) {
      if (selectsPod(term, own, pods_[other].labelled, surroundings)) repel(Filter::antiAffinity, term, other);
    }
    std::vector<NodeId> hosts;
    for (const auto& [pod, node] : neighbours_.others) {
      if (selectsPod(term, own, labelledPodOf(*pod), surroundings)) hosts.push_back(node);
    }
    closeDomains(id, term["topologyKey"].string(), hosts, Filter::antiAffinity);
  }
  // The scheduler also respects the anti-affinity of the pods that run.
  for (const TemplateId other : inUse_) {
    for (const Field term : requiredOf(podSpecOf(other), "podAntiAffinity").items()) {
      if (selectsPod(term, pods_[other].labelled, own, surroundings)) repel(Filter::existingAntiAffinity, term, other);
    }
  }
  std::map<std::string_view, std::vector<NodeId>> hostsByKey;
  for (const auto& [pod, node] : neighbours_.others) {
    for (const Field term :
         pod->hasAntiAffinity ? requiredOf(pod->spec(), "podAntiAffinity").items() : std::span<const Node>()) {
      if (selectsPod(term, labelledPodOf(*pod), own, surroundings))
        hostsByKey[term["topologyKey"].string()].push_back(node);
    }
  }
  for (const auto& [key, hosts] : hostsByKey) closeDomains(id, key, hosts, Filter::existingAntiAffinity);
}

std::vector<std::string> WorkloadNodes::whyNot(NodeId node, const model::Filters& filters) const {
  const Filter filter = filters.reject(node);
  if (filter != Filter::resources) return {std::string(wordsFor(filter))};
  std::vector<std::string> reasons;
  for (std::size_t at = 0; at < resources_.size(); ++at) {
    if (filters.lacks(node, at))
      reasons.push_back(at == 0 ? "Too many pods" : fmt::format("Insufficient {}", resources_[at]));
  }
  return reasons;
}

std::string WorkloadNodes::whyNone(const model::Filters& filters) const {
  std::map<std::string, Count> counts;
  for (NodeId node = 0; node < model_.count(); ++node) {
    for (const std::string& reason : whyNot(node, filters)) ++counts[reason];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [reason, count] : counts) parts.push_back(fmt::format("{} {}", count, reason));
  std::ranges::sort(parts);
  if (filters.reject(0) == Filter::missingClaim)
    parts = {fmt::format("persistentvolumeclaim {} not found", quote(missingClaim_))};
  return fmt::format("0/{} nodes are available: {}", model_.count(), joined(parts, ", "));
}

}  // namespace preroll::plan
