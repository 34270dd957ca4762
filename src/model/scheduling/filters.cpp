#include "model/scheduling/filters.h"

#include <algorithm>

namespace preroll::model {

bool Topology::isPerNode() const { return std::ranges::count(sizes, 1) == std::ssize(sizes); }

bool Spread::hasEnoughDomains() const { return std::ssize(others) - std::ranges::count(others, leftOut) >= minDomains; }

Filters::Filters(const Nodes& nodes, std::span<const PodRecord> placed, const PodRecord& pod)
    : nodes_(nodes), needs_(nodes.needs[pod.podTemplate]), used_(nodes.count() * needs_.requests.size()) {
  if (const auto own = nodes.volumes.find(pod.ordinal); own != nodes.volumes.end()) volumes_ = &own->second;
  for (const Repulsion& repulsion : needs_.repulsions)
    repelled_.emplace_back(nodes.topologies[repulsion.topology].sizes.size());
  for (const Affinity::Term& term : needs_.affinity.terms) attracted_.push_back(term.hasOther);
  for (const Spread& spread : needs_.spreads) skews_.push_back({spread.others});
  for (const PodRecord& other : placed) {
    if (other.isOnKnownNode()) count(other);
  }

  for (std::size_t at = 0; at < skews_.size(); ++at) {
    const Spread& spread = needs_.spreads[at];
    Count least = std::numeric_limits<std::int32_t>::max();
    for (const Count pods : skews_[at].counts) least = pods == Spread::leftOut ? least : std::min(least, pods);
    skews_[at].allowed =
        (spread.hasEnoughDomains() ? least : 0) + spread.maxSkew - Count{spread.matches[pod.podTemplate]};
  }
  // Pods that only ask for each other could never begin, so the first one is let go anywhere.
  const auto isEmpty = [](const std::vector<bool>& domains) { return std::ranges::count(domains, true) == 0; };
  isFirstOfItsKind_ =
      !attracted_.empty() && needs_.affinity.matches[pod.podTemplate] && std::ranges::all_of(attracted_, isEmpty);
}

void Filters::count(const PodRecord& other) {
  const std::vector<Count>& requests = nodes_.needs[other.podTemplate].requests;
  for (std::size_t resource = 0; resource < requests.size(); ++resource)
    used_[other.node * requests.size() + resource] += requests[resource];
  for (std::size_t at = 0; at < repelled_.size(); ++at) {
    const Domain domain = domainOf(needs_.repulsions[at].topology, other.node);
    if (domain != noDomain && needs_.repulsions[at].from == other.podTemplate) repelled_[at][domain] = true;
  }
  for (std::size_t at = 0; at < attracted_.size(); ++at) {
    const Domain domain = domainOf(needs_.affinity.terms[at].topology, other.node);
    if (domain != noDomain && needs_.affinity.matches[other.podTemplate]) attracted_[at][domain] = true;
  }
  // Spreading is the one filter for which a terminating pod is gone already.
  for (std::size_t at = 0; at < skews_.size() && other.phase != Phase::terminating; ++at) {
    const Spread& spread = needs_.spreads[at];
    if (spread.includes[other.node] && spread.matches[other.podTemplate])
      ++skews_[at].counts[domainOf(spread.topology, other.node)];
  }
}

bool Filters::lacks(NodeId node, std::size_t resource) const {
  const Count request = needs_.requests[resource];
  return request > 0 && request > nodes_.free[node][resource] - used_[node * needs_.requests.size() + resource];
}

bool Filters::fitsAffinity(NodeId node) const {
  for (std::size_t at = 0; at < attracted_.size(); ++at) {
    const Domain domain = domainOf(needs_.affinity.terms[at].topology, node);
    if (domain == noDomain || !(isFirstOfItsKind_ || attracted_[at][domain])) return false;
  }
  return true;
}

Filter Filters::reject(NodeId node) const {
  Filter first = std::min(needs_.byNode[node], volumes_ != nullptr ? (*volumes_)[node] : Filter::none);
  if (first <= Filter::ports) return first;
  const auto fail = [&](Filter filter) { first = std::min(first, filter); };
  for (std::size_t resource = 0; resource < needs_.requests.size(); ++resource) {
    if (lacks(node, resource)) fail(Filter::resources);
  }
  for (std::size_t at = 0; at < repelled_.size(); ++at) {
    const Domain domain = domainOf(needs_.repulsions[at].topology, node);
    if (domain != noDomain && repelled_[at][domain]) fail(needs_.repulsions[at].filter);
  }
  for (std::size_t at = 0; at < skews_.size(); ++at) {
    const Domain domain = domainOf(needs_.spreads[at].topology, node);
    if (domain != noDomain && skews_[at].counts[domain] > skews_[at].allowed) fail(Filter::spread);
  }
  if (!fitsAffinity(node)) fail(Filter::affinity);
  return first;
}

Count roomBeside(const Nodes& nodes, NodeId node, TemplateId own, TemplateId other, Count others, Count most) {
  const PodNeeds& needs = nodes.needs[own];
  if (needs.byNode[node] != Filter::none) return 0;
  for (const Repulsion& repulsion : needs.repulsions) {
    if (nodes.topologies[repulsion.topology].domainOf[node] == noDomain) continue;
    if (repulsion.from == other && others > 0) return 0;
    if (repulsion.from == own) most = std::min<Count>(most, 1);
  }
  for (std::size_t resource = 0; resource < needs.requests.size(); ++resource) {
    const Count free = nodes.free[node][resource] - others * nodes.needs[other].requests[resource];
    if (needs.requests[resource] > 0) most = std::clamp<Count>(free / needs.requests[resource], 0, most);
  }
  return most;
}

bool canAttach(const Nodes& nodes, std::span<const PodRecord> placed, const PodRecord& pod) {
  const std::vector<TemplateId>& sharers = nodes.needs[pod.podTemplate].sharesDiskWith;
  return sharers.empty() || std::ranges::none_of(placed, [&](const PodRecord& other) {
           return other.phase > Phase::starting && other.isOnKnownNode() && other.node != pod.node &&
                  std::ranges::count(sharers, other.podTemplate) > 0;
         });
}

}  // namespace preroll::model
