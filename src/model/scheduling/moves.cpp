#include "model/scheduling/moves.h"

#include <algorithm>
#include <map>

#include "model/scheduling/filters.h"

namespace preroll::model {
namespace {

PodRecord recordOf(Pod pod, Count ordinal) {
  const Phase phase = pod.available() ? Phase::available : pod.health == Health::broken ? Phase::broken : Phase::asked;
  return {pod.podTemplate, phase, noNode, ordinal};
}

/// How the records differ from the state.
struct Difference {
  PodRecords lacking;
  std::vector<std::size_t> victims;  ///< Records of which one must go next.
};

Difference byOrdinal(const State& state, const PodRecords& pods) {
  Difference found;
  std::map<Count, Pod> wanted;
  for (const Span& span : spansOf(state, 0, endOfOrdinals(state))) {
    for (Count ordinal = span.first; span.pod.exists() && ordinal <= span.last(); ++ordinal)
      wanted.emplace_hint(wanted.end(), ordinal, span.pod);
  }
  for (std::size_t at = 0; at < pods.size(); ++at) {
    const auto same = wanted.find(pods[at].ordinal);
    if (same != wanted.end() && same->second == asCounted(pods[at])) {
      wanted.erase(same);
    } else if (pods[at].phase != Phase::terminating) {
      found.victims = {at};
    }
  }
  for (const auto& [ordinal, pod] : wanted) found.lacking.push_back(recordOf(pod, ordinal));
  return found;
}

std::vector<std::size_t> victimsAmong(const PodRecords& pods, Pod kind, Count surplus) {
  std::vector<std::size_t> victims;
  for (std::size_t at = 0; at < pods.size(); ++at) {
    if (asCounted(pods[at]) != kind) continue;
    if (!victims.empty() && pods[at].phase < pods[victims.front()].phase) victims.clear();
    if (victims.empty() || pods[at].phase == pods[victims.front()].phase) victims.push_back(at);
  }
  // There is nothing to choose if they all go, or have no node to tell them apart.
  if (surplus >= std::ssize(victims) || pods[victims.front()].node == noNode) victims.resize(1);
  return victims;
}

Difference byCount(const State& state, const PodRecords& pods) {
  std::vector<Group> balance = state.groups;
  for (const PodRecord& record : pods) {
    const Pod pod = asCounted(record);
    const auto group = std::ranges::find(balance, pod, &Group::pod);
    if (pod.exists()) --(group != balance.end() ? *group : balance.emplace_back(Group{pod})).count;
  }
  Difference found;
  for (const Group& group : balance) {
    if (group.count > 0)
      found.lacking.insert(found.lacking.end(), static_cast<std::size_t>(group.count),
                           recordOf(group.pod, PodRecord::noOrdinal));
    if (group.count < 0 && found.victims.empty()) found.victims = victimsAmong(pods, group.pod, -group.count);
  }
  return found;
}

Difference differenceOf(const Spec& spec, const State& state, const PodRecords& pods) {
  return spec.kind == WorkloadKind::statefulSet ? byOrdinal(state, pods) : byCount(state, pods);
}

/// Whether the limits that bear on one step of a pod's life leave room for it. Terminating pods still hold their share.
bool hasRoom(const Setting& setting, const PodRecords& pods, const PodRecord& pod, Limit::Step step) {
  const Phase holding = step == Limit::Step::creation ? Phase::pending : Phase::starting;
  return std::ranges::all_of(setting.constraints.limits, [&](const Limit& limit) {
    if (limit.step != step || limit.podTemplate != pod.podTemplate) return true;
    __int128 needed = limit.need;
    for (const PodRecord& other : pods) needed += other.phase >= holding ? limit.heldBy(other.podTemplate) : 0;
    return needed <= limit.capacity;
  });
}

void admit(const Setting& setting, const State& state, PodRecords& pods) {
  std::vector<PodRecord*> asked;
  for (PodRecord& pod : pods) {
    if (pod.phase == Phase::asked) asked.push_back(&pod);
  }
  std::ranges::stable_sort(asked, {}, [&](const PodRecord* pod) { return state.numberOf(pod->podTemplate); });
  std::optional<TemplateId> refused;
  for (PodRecord* pod : asked) {
    if (refused != pod->podTemplate && hasRoom(setting, pods, *pod, Limit::Step::creation)) {
      pod->phase = Phase::pending;
    } else {
      refused = pod->podTemplate;
    }
  }
}

void addNodesFor(const Setting& setting, const PodRecords& pods, Move move, std::vector<Move>& moves) {
  if (setting.nodes == nullptr) return moves.push_back({move.kind, move.pod, otherNode});
  const Filters filters(*setting.nodes, pods, pods[move.pod]);
  for (move.node = 0; move.node < setting.nodes->count(); ++move.node) {
    if (filters.reject(move.node) == Filter::none) moves.push_back(move);
  }
}

bool canStart(const Setting& setting, const PodRecords& pods, const PodRecord& pod) {
  return std::ranges::count(setting.constraints.failing, pod.podTemplate) == 0 &&
         (setting.nodes == nullptr || canAttach(*setting.nodes, pods, pod));
}

std::vector<Move> assumptionsFor(const Setting& setting, const PodRecords& pods, std::size_t pod) {
  std::vector<Move> moves;
  addNodesFor(setting, pods, {Move::Kind::assume, pod}, moves);
  std::erase_if(moves, [&](const Move& move) {
    return !canStart({setting.spec, {}, setting.nodes}, pods, {pods[pod].podTemplate, Phase::starting, move.node});
  });
  return moves;
}

}  // namespace

Pod asCounted(const PodRecord& pod) {
  if (pod.phase == Phase::terminating) return {};
  return {pod.podTemplate, pod.phase == Phase::available ? Health::available
                           : pod.phase == Phase::broken  ? Health::broken
                                                         : Health::waiting};
}

void catchUp(const Setting& setting, const State& state, PodRecords& pods) {
  const Difference difference = differenceOf(setting.spec, state, pods);
  pods.insert(pods.end(), difference.lacking.begin(), difference.lacking.end());
  if (difference.victims.empty()) admit(setting, state, pods);
}

std::vector<Move> movesOf(const Setting& setting, const State& state, const PodRecords& pods) {
  if (const auto first = std::ranges::find_if(pods, isUnlocated); first != pods.end())
    return assumptionsFor(setting, pods, static_cast<std::size_t>(first - pods.begin()));
  std::vector<Move> moves;
  for (const std::size_t victim : differenceOf(setting.spec, state, pods).victims)
    moves.push_back({Move::Kind::remove, victim, pods[victim].node});
  if (!moves.empty()) return moves;

  std::vector<TemplateId> offered;  // Pending pods of one template are alike, unless each has volumes of its own.
  for (std::size_t at = 0; at < pods.size(); ++at) {
    const PodRecord& pod = pods[at];
    if (pod.phase != Phase::pending) continue;
    if (setting.nodes == nullptr || !setting.nodes->volumes.contains(pod.ordinal)) {
      if (std::ranges::count(offered, pod.podTemplate) > 0) continue;
      offered.push_back(pod.podTemplate);
    }
    if (hasRoom(setting, pods, pod, Limit::Step::placement)) addNodesFor(setting, pods, {Move::Kind::place, at}, moves);
  }
  for (std::size_t at = 0; at < pods.size(); ++at) {
    if (pods[at].phase == Phase::starting && canStart(setting, pods, pods[at]))
      moves.push_back({Move::Kind::start, at, pods[at].node});
  }
  return moves;
}

void make(const Move& move, const Workload& workload, PodRecords& pods, Removal removal) {
  PodRecord& pod = pods[move.pod];
  pod.node = move.node;
  if (move.kind == Move::Kind::place) {
    pod.phase = Phase::starting;
  } else if (move.kind == Move::Kind::start) {
    makeAvailable(workload, *placeOf(workload.spec, workload.state, pod));
    pod.phase = Phase::available;
  } else if (move.kind == Move::Kind::remove && removal == Removal::terminating && pod.node != noNode) {
    pod.phase = Phase::terminating;
  } else if (move.kind == Move::Kind::remove) {
    pods.erase(pods.begin() + static_cast<std::ptrdiff_t>(move.pod));
  }
}

void settle(const Setting& setting, Situation& situation, Events& events) {
  settle({setting.spec, situation.state, events});
  catchUp(setting, situation.state, situation.pods);
}

void advance(const Setting& setting, Situation& situation, const Move& move, Events& events, Removal removal) {
  make(move, {setting.spec, situation.state, events}, situation.pods, removal);
  if (move.kind == Move::Kind::start) settle(setting, situation, events);
  if (move.kind == Move::Kind::remove) catchUp(setting, situation.state, situation.pods);
}

std::optional<Place> placeOf(const Spec& spec, const State& state, const PodRecord& pod) {
  for (const Place& place : placesOf(spec, state)) {
    const Count offset = place.ordinal ? pod.ordinal - *place.ordinal : 0;
    if (place.pod == asCounted(pod) && offset >= 0 && offset < place.count) return podAt(place, offset);
  }
  return std::nullopt;
}

}  // namespace preroll::model
