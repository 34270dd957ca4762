#include "model/forecast.h"

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "harness/catch.h"

namespace preroll::model {
namespace {

constexpr Count largest = 2147483647;
constexpr std::array kinds{WorkloadKind::deployment, WorkloadKind::statefulSet, WorkloadKind::daemonSet,
                           WorkloadKind::replicaSet};

/// A spec, and a state that earlier specs, readiness and accidents have led to.
class RandomCase {
 public:
  RandomCase(unsigned seed, Count scale) : dice_(seed), scale_(scale) {
    spec.kind = kinds[seed % kinds.size()];
    spec.replicas = below(scale + 1);
    spec.parallel = spec.kind == WorkloadKind::statefulSet && below(2) == 0;
    spec.maxUnavailableGate = below(2) == 0;
    change();
    state = steadyState(spec);
    for (Count changes = below(3); changes > 0; --changes) {
      change();
      settle({spec, state, events_});
      for (Count accidents = below(4); accidents > 0; --accidents) disturb();
    }
    change();
  }

  /// Room for about as many pods as the spec wants, each template with a size of its own.
  Constraints randomLimits() {
    const bool perNode = spec.kind == WorkloadKind::daemonSet;
    const std::vector<Count> holds{1 + below(3), 1 + below(3), 1 + below(3), 1 + below(3)};
    const Count capacity = perNode ? 2 + below(4) : below(3 * spec.replicas + 6);
    Constraints constraints;
    for (TemplateId id = 0; id < holds.size(); ++id)
      constraints.limits.push_back({id, holds[id], holds, capacity, perNode});
    return constraints;
  }

  Spec spec;
  State state;

 private:
  Count below(Count end) { return static_cast<Count>(dice_() % static_cast<std::uint32_t>(end)); }
  Budget budget() { return below(3) == 0 ? Budget{below(101), true} : Budget{below(4)}; }

  void change() {
    const bool deployment = spec.kind == WorkloadKind::deployment;
    spec.podTemplate = static_cast<TemplateId>(below(4));
    if (spec.kind != WorkloadKind::daemonSet && below(3) == 0) spec.replicas = below(scale_ + 1);
    spec.strategy = below(6) > 0 ? StrategyType::rollingUpdate
                    : deployment ? StrategyType::recreate
                                 : StrategyType::onDelete;
    if (spec.kind == WorkloadKind::replicaSet) spec.strategy = StrategyType::none;
    spec.maxSurge = below(3) == 0 ? Budget() : budget();
    spec.maxUnavailable = budget();
    spec.paused = deployment && below(8) == 0;
    if (spec.kind != WorkloadKind::statefulSet) return;
    spec.partition = below(3) == 0 ? below(scale_) : 0;
    if (below(8) == 0) spec.partition.reset();
    if (below(6) == 0) spec.firstOrdinal = below(3);
  }

  void disturb() {
    const std::vector<Place> places = placesOf(spec, state);
    if (places.empty()) return;
    const Place& place = places[static_cast<std::size_t>(below(std::ssize(places)))];
    const Place pod = podAt(place, below(place.count));
    const Workload workload{spec, state, events_};
    if (pod.pod.health == Health::waiting) {
      makeAvailable(workload, pod);
    } else if (below(3) == 0) {
      breakPod(workload, pod);
    } else {
      deletePod(workload, pod);
    }
    settle(workload);
  }

  std::mt19937 dice_;
  Count scale_;
  Events events_;
};

std::vector<Count> keyOf(const State& state) {
  std::vector<Count> key{state.currentReplicas, static_cast<Count>(state.currentTemplate.value_or(9))};
  for (const Revision& set : state.revisions) {
    key.insert(key.end(),
               {static_cast<Count>(set.podTemplate), set.size, set.desiredReplicas.value_or(-1), set.maxReplicas});
  }
  for (const Group& group : state.groups) {
    key.push_back(-group.count);
    for (const Pod pod : {group.pod, group.surge})
      key.insert(key.end(), {static_cast<Count>(pod.podTemplate), static_cast<Count>(pod.health)});
  }
  return key;
}

bool syncWithin(const Spec& spec, State& state, Bounds& bounds) {
  Events events;
  const bool acted = sync({spec, state, events});
  for (const Event& event : events) {
    if (event.action == Action::scale) bounds.include(event.totals);
  }
  bounds.include(state.totals());
  return acted;
}

/// Lets any waiting pod become available between any two syncs.
Bounds searchEveryOrder(const Spec& spec, const State& start) {
  Bounds bounds = Bounds::at(start.totals());
  std::set<std::vector<Count>> seen;
  std::vector<State> open{start};
  Events ignored;
  while (!open.empty()) {
    const State state = std::move(open.back());
    open.pop_back();
    if (!seen.insert(keyOf(state)).second) continue;
    syncWithin(spec, open.emplace_back(state), bounds);
    for (const Place& place : placesOf(spec, state)) {
      for (Count i = 0; place.pod.health == Health::waiting && i < (place.ordinal ? place.count : 1); ++i) {
        makeAvailable({spec, open.emplace_back(state), ignored}, podAt(place, i));
      }
    }
  }
  return bounds;
}

Run runWithoutLeaps(const Spec& spec, const State& start, const Constraints& constraints = {}) {
  Run run{start, Bounds::at(start.totals()), 0, {}};
  for (Events ignored;;) {
    while (syncWithin(spec, run.state, run.bounds)) {
    }
    const auto next = nextToStart(spec, run.state, constraints);
    if (!next) return run;
    makeAvailable({spec, run.state, ignored}, *next);
  }
}

/// The time and the peak of pods, from a list of when each deleted pod is gone.
std::pair<Count, Count> timeWithoutLeaps(const Spec& spec, State state, Pace pace) {
  Count now = 0;
  Count peak = state.totals().pods;
  std::vector<Count> goneAt;
  for (;; now += pace.toAvailable) {
    for (Events events; sync({spec, state, events}); events.clear()) {
      for (const Event& event : events) {
        if (event.wait == Wait::forEach) now += event.count * pace.toTerminate;
        if (event.wait == Wait::no && (event.action == Action::remove || event.to < event.from)) {
          goneAt.insert(goneAt.end(), static_cast<std::size_t>(event.count), now + pace.toTerminate);
        }
      }
      if (std::ranges::count(events, Wait::forAll, &Event::wait) > 0) now += pace.toTerminate;
    }
    peak = std::max(peak, state.totals().pods + std::ranges::count_if(goneAt, [&](Count time) { return time > now; }));
    Events ignored;
    if (!makeAllAvailable({spec, state, ignored}, {})) return {now, peak};
  }
}

}  // namespace

TEST_CASE("bounds equal those of a search through every order of readiness") {
  for (unsigned seed = 0; seed < 4000; ++seed) {
    const RandomCase random(seed, 6);
    const Bounds searched = searchEveryOrder(random.spec, random.state);
    const Bounds found = forecast(random.spec, random.state).bounds;
    CAPTURE(seed, searched.minAvailable, searched.maxPods, found.minAvailable, found.maxPods);
    REQUIRE(found == searched);
  }
}

TEST_CASE("skipping repeated rounds changes no result") {
  for (unsigned seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    const RandomCase random(seed, 120);
    const Run plain = runWithoutLeaps(random.spec, random.state);
    const Run leaping = runPodByPod(random.spec, random.state, {}, Order::stated);
    REQUIRE(leaping.bounds == plain.bounds);
    REQUIRE(keyOf(leaping.state) == keyOf(plain.state));

    const Pace pace{1 + seed % 7, seed % 40};
    const auto [seconds, peak] = timeWithoutLeaps(random.spec, random.state, pace);
    const Timeline timeline(random.spec, random.state, pace);
    REQUIRE(timeline.seconds() == seconds);
    // Where the controller also waits for some deletions, the timeline may count the others for too long.
    const Count found = timeline.load(std::vector<Count>(4, 1)).peak;
    const bool neverWaits =
        random.spec.kind == WorkloadKind::deployment && random.spec.strategy == StrategyType::rollingUpdate;
    REQUIRE((neverWaits ? found == peak : found >= peak));
  }
}

TEST_CASE("under a limit, skipping repeated rounds stops where playing each one does") {
  int stalls = 0;
  for (unsigned seed = 0; seed < 800; ++seed) {
    CAPTURE(seed);
    RandomCase random(seed, 120);
    const Constraints constraints = random.randomLimits();
    const Run plain = runWithoutLeaps(random.spec, random.state, constraints);
    const Run leaping = runPodByPod(random.spec, random.state, constraints, Order::stated);
    REQUIRE(leaping.bounds == plain.bounds);
    REQUIRE(keyOf(leaping.state) == keyOf(plain.state));
    stalls += blockingLimit(random.spec, plain.state, constraints) ? 1 : 0;
  }
  CHECK(stalls > 100);
}

TEST_CASE("the largest rollouts run to their end") {
  for (const WorkloadKind kind : {WorkloadKind::deployment, WorkloadKind::statefulSet, WorkloadKind::daemonSet}) {
    for (const Count unavailable : {1, 3, 1000}) {
      CAPTURE(kind, unavailable);
      Spec spec;
      spec.kind = kind;
      spec.replicas = largest;
      spec.maxUnavailable = {unavailable};
      spec.maxUnavailableGate = true;
      const State start = steadyState(spec);
      spec.podTemplate = 1;
      const Run run = forecast(spec, start);
      CHECK(run.bounds == Bounds{largest - unavailable, largest});
      CHECK(outcomeOf(spec, run.state) == Outcome::complete);
      const Count batches = (largest + unavailable - 1) / unavailable;
      CHECK(Timeline(spec, start, {1, 0}).seconds() == (kind == WorkloadKind::statefulSet ? largest : batches));
    }
  }
}

}  // namespace preroll::model
