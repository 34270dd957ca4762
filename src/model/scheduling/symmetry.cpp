#include "model/scheduling/symmetry.h"

#include <algorithm>
#include <unordered_set>

#include "model/scheduling/filters.h"

namespace preroll::model {
namespace {

using Key = Symmetry::Key;

/// Mixes well enough for keys to be added up, which makes one for a set.
template <typename... Values>
Key mixed(Key key, Values... values) {
  for (const Key value : {static_cast<Key>(values)...}) {
    key = (key ^ value) * 0x9E3779B97F4A7C15U + 0x632BE59BD9B4E019U;
    key = (key ^ (key >> 32U)) * 0xD6E8FEB86659FD93U;
    key ^= key >> 29U;
  }
  return key;
}

/// Nodes of different sizes are alike if they take the same mixtures of pods. That is worked out for two templates.
Key roomOf(const Nodes& nodes, NodeId node, Count mostPods) {
  std::vector<TemplateId> inUse;
  for (TemplateId id = 0; id < nodes.needs.size(); ++id) {
    if (!nodes.needs[id].requests.empty()) inUse.push_back(id);
  }
  Key key = 0;
  if (inUse.size() > 2) {
    for (const Count free : nodes.free[node]) key = mixed(key, free);
    return key;
  }
  for (const auto& [own, other] : {std::pair(inUse.front(), inUse.back()), std::pair(inUse.back(), inUse.front())}) {
    for (Count others = 0, room = 1; room > 0 && others < mostPods; ++others) {
      room = roomBeside(nodes, node, own, other, others, mostPods - others);
      key = mixed(key, room);
    }
  }
  return key;
}

}  // namespace

Symmetry::Symmetry(const Setting& setting, Count mostPods) : setting_(setting) {
  for (NodeId node = 0; node < setting.nodes->count(); ++node) classes_.push_back(classOf(node, mostPods));
}

Key Symmetry::classOf(NodeId node, Count mostPods) const {
  const Nodes& nodes = *setting_.nodes;
  Key key = roomOf(nodes, node, mostPods);
  // A domain of one node moves with it, so only what is in it tells it from another.
  const auto addDomain = [&](TopologyId id) {
    const Topology& topology = nodes.topologies[id];
    const Domain domain = topology.domainOf[node];
    key = mixed(key, domain != noDomain && topology.sizes[domain] == 1 ? noDomain - 1 : domain);
    return domain;
  };
  for (const PodNeeds& needs : nodes.needs) {
    if (needs.requests.empty()) continue;
    key = mixed(key, needs.byNode[node] == Filter::none);
    for (const Repulsion& repulsion : needs.repulsions) addDomain(repulsion.topology);
    for (const Affinity::Term& term : needs.affinity.terms) {
      if (const Domain domain = addDomain(term.topology); domain != noDomain) key = mixed(key, term.hasOther[domain]);
    }
    for (const Spread& spread : needs.spreads) {
      if (const Domain domain = addDomain(spread.topology); domain != noDomain)
        key = mixed(key, spread.includes[node], spread.others[domain]);
    }
  }
  for (const auto& [ordinal, byNode] : nodes.volumes) key = mixed(key, byNode[node] == Filter::none);
  return key;
}

/// Once no pod of the wanted template has to go, only the count of those that have started matters, not their nodes.
bool Symmetry::wantedPodsStay(const Situation& situation) const {
  const Spec& spec = setting_.spec;
  const auto isWanted = [&](const PodRecord& pod) { return pod.podTemplate == spec.podTemplate; };
  const auto isSurplus = [&](const PodRecord& pod) {
    return pod.ordinal != PodRecord::noOrdinal &&
           (pod.ordinal < spec.firstOrdinal || pod.ordinal >= spec.firstOrdinal + spec.replicas);
  };
  return setting_.nodes->needs[spec.podTemplate].sharesDiskWith.empty() &&
         std::ranges::none_of(situation.pods, isSurplus) &&
         std::ranges::count_if(situation.pods, isWanted) == situation.state.totalsOf(spec.podTemplate).pods;
}

Key Symmetry::keyOf(const PodRecord& pod, bool staysToTheEnd) const {
  if (staysToTheEnd && pod.podTemplate == setting_.spec.podTemplate) return mixed(1, pod.podTemplate);
  return mixed(2, pod.podTemplate, pod.phase, pod.ordinal);
}

std::vector<Symmetry::Content> Symmetry::contentsOf(const Situation& situation, bool wantedStay) const {
  std::vector<Content> contents;
  contents.reserve(situation.pods.size());
  for (const PodRecord& pod : situation.pods)
    contents.push_back({pod.node, keyOf(pod, wantedStay && pod.node != noNode)});
  std::ranges::sort(contents, {}, &Content::node);
  std::size_t kept = 0;
  for (const Content& content : contents) {
    if (kept > 0 && contents[kept - 1].node == content.node) {
      contents[kept - 1].pods += content.pods;
    } else {
      contents[kept++] = content;
    }
  }
  contents.resize(kept);
  return contents;
}

Key Symmetry::keyOf(const Content& content) const {
  return mixed(content.node < classes_.size() ? classes_[content.node] : content.node, content.pods);
}

Key Symmetry::keyOf(const Situation& situation) const {
  const State& state = situation.state;
  Key key = mixed(3, state.currentReplicas, state.currentTemplate.value_or(0));
  for (const Revision& set : state.revisions)
    key = mixed(key, set.podTemplate, set.size, set.desiredReplicas.value_or(-1), set.maxReplicas);
  Count ordinal = 0;
  for (const Group& group : state.groups) {
    key += mixed(4, group.pod.podTemplate, group.pod.health, group.count, ordinal);
    if (setting_.spec.kind == WorkloadKind::statefulSet) ordinal += group.count;
  }
  for (const Content& content : contentsOf(situation, wantedPodsStay(situation))) key += keyOf(content);
  return key;
}

void Symmetry::dropAlike(const Situation& situation, std::vector<Move>& moves) const {
  if (moves.size() < 2) return;
  const bool wantedStay = wantedPodsStay(situation);
  const std::vector<Content> contents = contentsOf(situation, wantedStay);
  std::unordered_set<Key> seen;
  std::erase_if(moves, [&](const Move& move) {
    const PodRecord& pod = situation.pods[move.pod];
    const auto found = std::ranges::lower_bound(contents, move.node, {}, &Content::node);
    const bool isAnywhere =
        move.kind == Move::Kind::start && wantedStay && pod.podTemplate == setting_.spec.podTemplate;
    const Key where = keyOf(found != contents.end() && found->node == move.node ? *found : Content{move.node, 0});
    return !seen.insert(mixed(isAnywhere ? 0 : where, move.kind, keyOf(pod, false))).second;
  });
}

}  // namespace preroll::model
