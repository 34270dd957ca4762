#include "model/pods.h"

#include <algorithm>

namespace preroll::model {
namespace {

Count roomFor(const Place& place, const State& state, const Limit& limit) {
  const Group& group = state.groups[place.group];
  if (limit.podTemplate != place.pod.podTemplate || limit.pool.value_or(group.pool) != group.pool) return place.count;
  return roomIn(limit, state, place.surge ? group.pod : Pod());
}

/// How many of those pods can become available now.
Count startable(const Place& place, const State& state, const Constraints& constraints) {
  if (place.pod.health != Health::waiting || std::ranges::count(constraints.failing, place.pod.podTemplate) > 0)
    return 0;
  Count count = place.count;
  for (const Limit& limit : constraints.limits) count = std::min(count, roomFor(place, state, limit));
  return count;
}

void replace(const Workload& workload, const Place& place, Pod pod) {
  State& state = workload.state;
  if (place.ordinal) {
    state.assign(*place.ordinal, place.count, pod);
    return;
  }
  Group changed = state.groups[place.group];
  state.groups[place.group].count -= place.count;
  changed.count = place.count;
  (place.surge ? changed.surge : changed.pod) = pod;
  if (!changed.pod.exists()) std::swap(changed.pod, changed.surge);
  if (changed.pod.exists() || workload.spec.kind == WorkloadKind::daemonSet) state.groups.push_back(changed);
  state.tidy(workload.spec.kind);
}

/// The node of a released DaemonSet pod got a new one: the youngest that is alone, for all that can be told.
void rejoinNode(State& state, Pod pod) {
  const auto node = std::find_if(state.groups.rbegin(), state.groups.rend(),
                                 [](const Group& group) { return !group.surge.exists(); });
  if (node == state.groups.rend()) return;
  const Group joined{pod, 1, node->pod, node->pool};
  --node->count;
  state.groups.push_back(joined);
}

}  // namespace

std::vector<Place> placesOf(const Spec& spec, const State& state) {
  std::vector<Place> places;
  Count next = 0;
  for (std::size_t i = 0; i < state.groups.size(); ++i) {
    const Group& group = state.groups[i];
    const auto ordinal = spec.kind == WorkloadKind::statefulSet ? std::optional(next) : std::nullopt;
    if (group.pod.exists()) places.push_back({i, group.count, false, group.pod, ordinal});
    if (group.surge.exists()) places.push_back({i, group.count, true, group.surge});
    next += group.count;
  }
  return places;
}

Place podAt(Place place, Count offset) {
  place.count = 1;
  if (place.ordinal) *place.ordinal += offset;
  return place;
}

std::optional<Place> nextToStart(const Spec& spec, const State& state, const Constraints& constraints, Order order) {
  std::optional<Place> next;
  for (const Place& place : placesOf(spec, state)) {
    if (startable(place, state, constraints) == 0) continue;
    if (order == Order::highestOrdinal) {
      next = podAt(place, place.count - 1);
    } else if (!next || state.numberOf(place.pod.podTemplate) < state.numberOf(next->pod.podTemplate)) {
      next = podAt(place, 0);
    }
  }
  return next;
}

std::optional<std::size_t> blockingLimit(const Spec& spec, const State& state, const Constraints& constraints) {
  std::vector<Place> places = placesOf(spec, state);
  std::ranges::stable_partition(places, [&](const Place& place) { return place.pod.podTemplate == spec.podTemplate; });
  for (const Place& place : places) {
    for (std::size_t i = 0; place.pod.health == Health::waiting && i < constraints.limits.size(); ++i) {
      if (roomFor(place, state, constraints.limits[i]) == 0) return i;
    }
  }
  return std::nullopt;
}

void makeAvailable(const Workload& workload, const Place& place) {
  const Pod pod{place.pod.podTemplate, Health::available};
  replace(workload, place, pod);
  workload.state.progressed = true;
  workload.record({.action = Action::ready, .pod = pod, .count = place.count, .ordinal = place.ordinal});
}

bool startNext(const Workload& workload, const Constraints& constraints, Order order) {
  const std::optional<Place> next = nextToStart(workload.spec, workload.state, constraints, order);
  if (next) makeAvailable(workload, *next);
  return next.has_value();
}

bool makeAllAvailable(const Workload& workload, const Constraints& constraints) {
  State& state = workload.state;
  bool any = false;
  std::optional<Place> crowded;
  for (Place place : placesOf(workload.spec, state)) {
    const Count count = startable(place, state, constraints);
    if (count == 0) continue;
    any = state.progressed = true;
    if (count < place.count) {
      place.count = count;
      crowded = place;
      break;
    }
    Group& group = state.groups[place.group];
    (place.surge ? group.surge : group.pod).health = Health::available;
  }
  if (crowded) replace(workload, *crowded, {crowded->pod.podTemplate, Health::available});
  state.tidy(workload.spec.kind);
  return any;
}

void makeWait(const Workload& workload, const Place& place) {
  replace(workload, place, {place.pod.podTemplate, Health::waiting});
}

void breakPod(const Workload& workload, const Place& place) {
  replace(workload, place, {place.pod.podTemplate, Health::broken});
}

void deletePod(const Workload& workload, const Place& place) {
  replace(workload, place, Pod());
  if (workload.spec.kind == WorkloadKind::deployment) return;  // Its steps are about ReplicaSets, not pods.
  workload.record({.action = Action::remove, .pod = place.pod, .ordinal = place.ordinal});
}

void releasePod(const Workload& workload, const Place& place) {
  replace(workload, place, {0, place.ordinal ? Health::taken : Health::missing});
}

void adoptPod(const Workload& workload, const Place& released) {
  const auto& [spec, state, events] = workload;
  if (released.ordinal) {
    state.assign(*released.ordinal, 1, released.pod);
  } else if (spec.kind == WorkloadKind::daemonSet) {
    rejoinNode(state, released.pod);
  } else if (state.find(released.pod.podTemplate) != nullptr) {
    state.groups.insert(state.groups.begin(), {released.pod, 1});
  }
  state.tidy(spec.kind);
}

std::optional<Count> blockingOrdinal(const Spec& spec, const State& state) {
  if (spec.kind != WorkloadKind::statefulSet || outcomeOf(spec, state) != Outcome::stalled) return std::nullopt;
  const Count firstUpdated = spec.firstOrdinal + spec.partition.value_or(0);
  for (const Span& span : spansOf(state, spec.firstOrdinal, spec.firstOrdinal + spec.replicas)) {
    if (!span.pod.exists() || span.pod.available()) continue;
    // Deleting the pod helps only if it comes back with another template.
    const auto successor = span.first < firstUpdated ? state.currentTemplate : spec.podTemplate;
    if (span.pod.podTemplate != successor) return span.first;
    if (!spec.parallel) break;
  }
  return std::nullopt;
}

}  // namespace preroll::model
