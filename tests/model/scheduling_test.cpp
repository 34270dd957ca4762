#include <algorithm>
#include <random>
#include <set>

#include "harness/catch.h"
#include "model/scheduling/capacity.h"
#include "model/scheduling/filters.h"
#include "model/scheduling/search.h"

namespace preroll::model {
namespace {

constexpr TopologyId byHost = 0;
constexpr TopologyId byZone = 1;

/// A few nodes in two or three zones, and a change of one workload on them.
class SmallCluster {
 public:
  explicit SmallCluster(unsigned seed) : dice_(seed) {
    const auto count = static_cast<NodeId>(2 + below(3));
    nodes.topologies = {{{}, std::vector<Count>(count, 1)},
                        {{}, std::vector<Count>(std::min<NodeId>(count, 2 + seed % 2))}};
    for (NodeId node = 0; node < count; ++node) {
      nodes.free.push_back({1 + below(5), 2 + 2 * below(4)});
      nodes.topologies[byHost].domainOf.push_back(node);
      nodes.topologies[byZone].domainOf.push_back(static_cast<Domain>(node % nodes.topologies[byZone].sizes.size()));
      ++nodes.topologies[byZone].sizes[nodes.topologies[byZone].domainOf.back()];
    }
    nodes.needs.push_back(randomNeeds());
    nodes.needs.push_back(below(2) == 0 ? randomNeeds() : nodes.needs.front());
    for (const TemplateId own : {0U, 1U}) addRelations(own);

    spec.kind = below(4) > 0 ? WorkloadKind::deployment : WorkloadKind::statefulSet;
    spec.replicas = 1 + below(3);
    spec.maxSurge = {below(3)};
    spec.maxUnavailable = {below(2)};
    spec.parallel = spec.kind == WorkloadKind::statefulSet && below(2) == 0;
    spec.partition = spec.kind == WorkloadKind::statefulSet && below(5) == 0 ? 1 : 0;
    if (spec.kind == WorkloadKind::deployment && below(8) == 0) spec.strategy = StrategyType::recreate;
    if (spec.kind == WorkloadKind::statefulSet && below(2) == 0) nodes.volumes[below(2)] = randomFilters(2);
    start.state = steadyState(spec);
    catchUp(setting(), start.state, start.pods);
    // Half the time, the nodes of the running pods are known.
    for (Events none; seed % 2 == 0 && std::ranges::any_of(start.pods, isUnlocated);) {
      const std::vector<Move> moves = movesOf(setting(), start.state, start.pods);
      if (moves.empty()) break;
      advance(setting(), start, moves[static_cast<std::size_t>(below(std::ssize(moves)))], none);
    }
    if (below(6) > 0) spec.podTemplate = 1;
    if (spec.podTemplate == 0 || below(4) == 0) spec.replicas = 1 + below(4);
    if (seed % 6 == 0) getUnderWay();
  }

  Setting setting() const { return {spec, constraints_, &nodes}; }

  Spec spec;
  Nodes nodes;
  Situation start;

 private:
  Count below(Count end) { return static_cast<Count>(dice_() % static_cast<std::uint32_t>(end)); }
  TopologyId anyTopology() { return below(2) == 0 ? byHost : byZone; }

  /// Plays a few moves, and then may go back to the old template or to another size.
  void getUnderWay() {
    Events ignored;
    settle(setting(), start, ignored);
    for (Count steps = below(6);; --steps) {
      const std::vector<Move> moves = movesOf(setting(), start.state, start.pods);
      if (moves.empty() || (steps <= 0 && moves.front().kind >= Move::Kind::place)) break;
      advance(setting(), start, moves[static_cast<std::size_t>(below(std::ssize(moves)))], ignored);
    }
    if (below(2) == 0) spec.podTemplate = 0;
    if (below(3) == 0 && spec.strategy != StrategyType::recreate) spec.replicas = 1 + below(4);
  }

  std::vector<Filter> randomFilters(Count oneIn) {
    std::vector<Filter> byNode(nodes.count());
    std::ranges::generate(byNode, [&] { return below(oneIn) == 0 ? Filter::taint : Filter::none; });
    return byNode;
  }

  PodNeeds randomNeeds() { return {{1, below(4)}, randomFilters(7)}; }

  void addRelations(TemplateId own) {
    PodNeeds& needs = nodes.needs[own];
    const std::vector<bool> matches = below(3) == 0 ? std::vector{own == 0, own == 1} : std::vector{true, true};
    if (below(3) == 0) {
      const TopologyId topology = below(3) == 0 ? byZone : byHost;
      for (const TemplateId other : {0U, 1U}) {
        if (!matches[other]) continue;
        needs.repulsions.push_back({Filter::antiAffinity, topology, other});
        nodes.needs[other].repulsions.push_back({Filter::existingAntiAffinity, topology, own});
      }
    }
    for (const TopologyId topology : {byHost, byZone}) {
      if (below(4) > 0) continue;
      Spread spread{topology, 1 + below(4) / 3, below(6) == 0 ? 3 : 1, matches, std::vector(nodes.count(), true), {}};
      for (std::size_t domain = 0; domain < nodes.topologies[topology].sizes.size(); ++domain)
        spread.others.push_back(below(6) / 4);
      needs.spreads.push_back(spread);
    }
    if (below(10) == 0) {
      const TopologyId topology = anyTopology();
      std::vector<bool> hasOther(nodes.topologies[topology].sizes.size());
      hasOther[0] = below(2) == 0;
      needs.affinity = {{{topology, hasOther}}, matches};
    }
    if (own == 1 && below(12) == 0) needs.sharesDiskWith = nodes.needs[0].sharesDiskWith = {0, 1};
  }

  std::mt19937 dice_;
  Constraints constraints_;
};

/// Knows no symmetry and no counting, and lets the scheduler take any pending pod next.
class BruteForce {
 public:
  explicit BruteForce(const SmallCluster& cluster) : setting_(cluster.setting()) {
    visit(Path::from(setting_, cluster.start).end);
  }

  bool completes = false;
  std::set<Count> availableInStalls;

  Ending ending() const {
    return availableInStalls.empty() ? Ending::completes : completes ? Ending::depends : Ending::stalls;
  }

 private:
  void visit(const Situation& situation) {
    std::multiset<std::array<Count, 4>> key;
    for (const PodRecord& pod : situation.pods)
      key.insert({static_cast<Count>(pod.podTemplate), static_cast<Count>(pod.phase), pod.node, pod.ordinal});
    for (const Group& group : situation.state.groups)
      key.insert({-1, static_cast<Count>(group.pod.podTemplate), static_cast<Count>(group.pod.health), group.count});
    if (!seen_.insert(key).second) return;

    std::vector<Move> moves = movesOf(setting_, situation.state, situation.pods);
    for (std::size_t pod = 0; pod < situation.pods.size() && !moves.empty() && moves.front().kind >= Move::Kind::place;
         ++pod) {
      if (situation.pods[pod].phase != Phase::pending) continue;
      const Filters filters(*setting_.nodes, situation.pods, situation.pods[pod]);
      for (NodeId node = 0; node < setting_.nodes->count(); ++node) {
        if (filters.reject(node) == Filter::none) moves.push_back({Move::Kind::place, pod, node});
      }
    }
    for (const Move& move : moves) {
      Situation next = situation;
      Events events;
      advance(setting_, next, move, events);
      visit(next);
    }
    if (!moves.empty() || std::ranges::any_of(situation.pods, isUnlocated)) return;
    if (outcomeOf(setting_.spec, situation.state) == Outcome::stalled) {
      availableInStalls.insert(situation.state.totals().available);
    } else {
      completes = true;
    }
  }

  Setting setting_;
  std::set<std::multiset<std::array<Count, 4>>> seen_;
};

unsigned seedsToTry() {
  const char* given = std::getenv("PREROLL_SEEDS");
  return given != nullptr ? static_cast<unsigned>(std::stoul(given)) : 5000;
}

/// Equal nodes with room for `slots` pods each, in three zones, under a rolling update of equal pods.
struct LargeCluster {
  LargeCluster(NodeId count, Count slots, Count replicas, Budget unavailable) {
    nodes.topologies = {{{}, std::vector<Count>(count, 1)}, {{}, std::vector<Count>(3)}};
    for (NodeId node = 0; node < count; ++node) {
      nodes.free.push_back({slots});
      nodes.topologies[byHost].domainOf.push_back(node);
      nodes.topologies[byZone].domainOf.push_back(node % 3);
      ++nodes.topologies[byZone].sizes[node % 3];
    }
    nodes.needs.assign(2, {{1}, std::vector(count, Filter::none)});
    spec.replicas = replicas;
    spec.maxSurge = {25, true};
    spec.maxUnavailable = unavailable;
    start.state = steadyState(spec);
    catchUp(setting(), start.state, start.pods);
    spec.podTemplate = 1;
  }

  void spreadBy(TopologyId topology, bool countsOldPods) {
    for (const TemplateId own : {0U, 1U}) {
      nodes.needs[own].spreads.push_back({topology,
                                          1,
                                          1,
                                          {countsOldPods || own == 0, countsOldPods || own == 1},
                                          std::vector(nodes.count(), true),
                                          std::vector<Count>(nodes.topologies[topology].sizes.size())});
    }
  }
  Setting setting() const { return {spec, constraints, &nodes}; }
  Ending ending() const { return prospectOf(setting(), start).ending; }

  Spec spec;
  Constraints constraints;
  Nodes nodes;
  Situation start;
};

}  // namespace

TEST_CASE("the search and the counting agree with brute force on small clusters") {
  std::map<Ending, unsigned> endings;
  unsigned provenRoom = 0;
  unsigned provenLack = 0;
  for (unsigned seed = 0; seed < seedsToTry(); ++seed) {
    CAPTURE(seed);
    const SmallCluster cluster(seed);
    const BruteForce all(cluster);
    const std::optional<Prospect> found = searchAll(cluster.setting(), cluster.start);
    REQUIRE(found.has_value() == (all.completes || !all.availableInStalls.empty()));
    if (!found) continue;
    REQUIRE(found->ending == all.ending());
    REQUIRE(prospectOf(cluster.setting(), cluster.start).ending == all.ending());
    REQUIRE(alwaysCompletes(cluster.setting(), cluster.start) == (all.ending() == Ending::completes));
    if (found->stall) REQUIRE(all.availableInStalls.contains(found->stall->end.state.totals().available));
    if (found->ending == Ending::stalls)
      REQUIRE(found->stall->end.state.totals().available == *all.availableInStalls.begin());
    const bool lacksRoom = neverHasRoom(cluster.setting(), cluster.start);
    REQUIRE((!lacksRoom || all.ending() == Ending::stalls));
    ++endings[found->ending];
    provenRoom += alwaysHasRoom(cluster.setting(), cluster.start) ? 1U : 0U;
    provenLack += lacksRoom ? 1U : 0U;
  }
  for (const Ending ending : {Ending::completes, Ending::stalls, Ending::depends}) CHECK(endings[ending] > 50);
  CHECK(provenRoom > 100);
  CHECK(provenLack > 50);
}

TEST_CASE("counting decides rollouts that are too large to search") {
  CHECK(LargeCluster(100, 2, 199, {0}).ending() == Ending::completes);
  CHECK(LargeCluster(100, 2, 200, {1}).ending() == Ending::completes);
  CHECK(LargeCluster(40, 2, 80, {0}).ending() == Ending::stalls);
  CHECK(LargeCluster(100, 110, 10'999, {0}).ending() == Ending::completes);
  CHECK(LargeCluster(100, 110, 11'000, {0}).ending() == Ending::stalls);
  for (const bool countsOldPods : {true, false}) {
    for (const TopologyId topology : {byHost, byZone}) {
      CAPTURE(countsOldPods, topology);
      LargeCluster cluster(60, 10, 200, {25, true});
      cluster.spreadBy(topology, countsOldPods);
      CHECK(cluster.ending() == Ending::completes);
    }
  }
}

TEST_CASE("a search that runs out of budget gives no answer") {
  const LargeCluster cluster(4, 2, 8, {1});
  CHECK(searchAll(cluster.setting(), cluster.start)->ending == Ending::completes);
  CHECK(!searchAll(cluster.setting(), cluster.start, 500));
}

TEST_CASE("a stall that depends on the scheduler comes with the fewest choices that lead to it") {
  // The old pods run on nodes 0 and 1. Node 0 is closed to new ones, so nothing is gained if its pod goes first.
  LargeCluster cluster(3, 1, 2, {0});
  cluster.nodes.needs[1].byNode[0] = Filter::taint;
  for (const NodeId node : {0U, 1U}) cluster.start.pods[node].node = node;
  const Prospect prospect = prospectOf(cluster.setting(), cluster.start);
  REQUIRE(prospect.ending == Ending::depends);
  REQUIRE(prospect.stall->choices.size() == 1);
  CHECK(prospect.stall->choices.front().kind == Move::Kind::remove);
  CHECK(prospect.stall->choices.front().pod.node == 0);
}

TEST_CASE("a pod that needs the room of an old one waits until that has terminated") {
  const LargeCluster full(3, 1, 3, {1});
  CHECK(durationWithWaiting(full.setting(), full.start, {10, 30}, Tactic::spread)->untilDone == Count{3} * (30 + 10));
  const LargeCluster roomy(3, 2, 3, {1});
  CHECK(hasRoomForBothVersions(LargeCluster(3, 3, 3, {1}).setting(), roomy.start));
  CHECK(!durationWithWaiting(roomy.setting(), roomy.start, {10, 30}, Tactic::spread));
}

}  // namespace preroll::model
