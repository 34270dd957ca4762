#include "model/scheduling/play.h"

#include <algorithm>
#include <deque>
#include <tuple>

namespace preroll::model {
namespace {

/// A rolling update on a clock. A pod takes the same time whichever it is, so pods come and go in their order.
class ClockedPlay {
 public:
  ClockedPlay(const Setting& setting, const Situation& start, Pace pace, Tactic tactic)
      : setting_(setting), situation_(start), pace_(pace), tactic_(tactic) {}

  std::optional<Duration> run() {
    settle(setting_, situation_, events_);
    for (actAtOnce(); !starting_.empty() || !terminating_.empty(); actAtOnce()) {
      const bool ends =
          starting_.empty() || (!terminating_.empty() && terminating_.front().due <= starting_.front().due);
      std::deque<Timer>& timers = ends ? terminating_ : starting_;
      const Timer timer = timers.front();
      timers.pop_front();
      hasWaited_ = hasWaited_ || (timer.due > now_ && isAnyHeldBack_);
      now_ = timer.due;
      if (ends) {
        situation_.pods.erase(find(timer, Phase::terminating));
        catchUp(setting_, situation_.state, situation_.pods);
      } else if (const auto pod = find(timer, Phase::starting); pod != situation_.pods.end()) {
        const auto index = static_cast<std::size_t>(pod - situation_.pods.begin());
        advance(setting_, situation_, {Move::Kind::start, index, pod->node}, events_);
        done_ = now_;
      }
    }
    if (!hasWaited_ || outcomeOf(setting_.spec, situation_.state) != Outcome::complete) return std::nullopt;
    return Duration{done_, now_};
  }

 private:
  struct Timer {
    Count due;
    TemplateId podTemplate;
    NodeId node;
  };

  PodRecords::iterator find(const Timer& timer, Phase phase) {
    return std::ranges::find_if(situation_.pods, [&](const PodRecord& pod) {
      return pod.phase == phase && pod.podTemplate == timer.podTemplate && pod.node == timer.node;
    });
  }

  /// Makes the moves that take no time, and sets a timer for each pod that can begin to start.
  void actAtOnce() {
    std::vector<Move> moves;
    for (;;) {
      moves = movesOf(setting_, situation_.state, situation_.pods);
      if (moves.empty() || moves.front().kind == Move::Kind::start) break;
      const Move move = choose(setting_, situation_, moves, tactic_);
      if (move.kind == Move::Kind::remove && move.node != noNode)
        terminating_.push_back({now_ + pace_.toTerminate, situation_.pods[move.pod].podTemplate, move.node});
      advance(setting_, situation_, move, events_, Removal::terminating);
    }
    events_.clear();
    const auto isWaiting = [](const PodRecord& pod) { return pod.phase <= Phase::starting; };
    isAnyHeldBack_ = std::ranges::count_if(situation_.pods, isWaiting) > std::ssize(moves);
    std::vector<std::pair<TemplateId, NodeId>> timed;
    std::vector<std::pair<TemplateId, NodeId>> startable;
    timed.reserve(starting_.size());
    startable.reserve(moves.size());
    for (const Timer& timer : starting_) timed.emplace_back(timer.podTemplate, timer.node);
    for (const Move& move : moves) startable.emplace_back(situation_.pods[move.pod].podTemplate, move.node);
    std::ranges::sort(timed);
    std::ranges::sort(startable);
    std::vector<std::pair<TemplateId, NodeId>> untimed;
    std::ranges::set_difference(startable, timed, std::back_inserter(untimed));
    for (const auto& [podTemplate, node] : untimed) starting_.push_back({now_ + pace_.toAvailable, podTemplate, node});
  }

  const Setting& setting_;
  Situation situation_;
  Pace pace_;
  Tactic tactic_;
  Events events_;
  std::deque<Timer> starting_;
  std::deque<Timer> terminating_;
  Count now_ = 0;
  Count done_ = 0;
  bool isAnyHeldBack_ = false;
  bool hasWaited_ = false;
};

}  // namespace

bool hasRival(const Move& move, std::span<const Move> moves) {
  return move.kind != Move::Kind::start && std::ranges::any_of(moves, [&](const Move& other) {
           return other.kind == move.kind && other.node != move.node;
         });
}

Path Path::from(const Setting& setting, const Situation& start) {
  Path path{start};
  settle(setting, path.end, path.events);
  return path;
}

Path Path::byCount(const Spec& spec, const State& start, const Constraints& constraints) {
  if (std::max(start.totals().pods, spec.replicas) > maxListedPods)
    return {{runPodByPod(spec, start, constraints, Order::stated).state}};
  Path path{{start}};
  const Workload workload{spec, path.end.state, path.events};
  for (settle(workload); startNext(workload, constraints);) settle(workload);
  return path;
}

void Path::take(const Setting& setting, const Move& move, bool isChoice) {
  Choice choice{move.kind, end.pods[move.pod]};
  choice.pod.node = move.node;
  if (move.kind == Move::Kind::place) {
    placed.resize(std::max(placed.size(), choice.pod.podTemplate + 1));
    choice.number = ++placed[choice.pod.podTemplate];
  }
  if (isChoice) choices.push_back(choice);
  advance(setting, end, move, events);
}

bool isPlayable(Count pods, Count nodes) {
  constexpr Count mostPods = 2'000;
  constexpr Count mostPairs = 20'000'000;
  return pods <= mostPods && pods * nodes <= mostPairs;
}

Move choose(const Setting& setting, const Situation& situation, std::span<const Move> moves, Tactic tactic) {
  std::vector<Count> crowds(setting.nodes != nullptr ? setting.nodes->count() : 0);
  for (const PodRecord& pod : situation.pods) {
    if (pod.isOnKnownNode()) ++crowds[pod.node];
  }
  const auto rank = [&](const Move& move) {
    const PodRecord& pod = situation.pods[move.pod];
    Count score = pod.ordinal;
    if (move.kind != Move::Kind::start && move.node < crowds.size()) {
      const bool leaves = move.kind == Move::Kind::remove;
      score = tactic == Tactic::pack || (tactic == Tactic::spread && leaves) ? -crowds[move.node] : crowds[move.node];
      const bool isNeeded = setting.nodes->needs[setting.spec.podTemplate].byNode[move.node] == Filter::none;
      if (tactic == Tactic::hinder && isNeeded == leaves) score += std::ssize(situation.pods);
    }
    return std::tuple(move.kind, situation.state.numberOf(pod.podTemplate), score);
  };
  const Move* best = &moves.front();
  auto lowest = rank(*best);
  for (const Move& move : moves) {
    if (const auto own = rank(move); own < lowest) std::tie(best, lowest) = std::pair(&move, own);
  }
  return *best;
}

std::optional<Path> play(const Setting& setting, const Situation& start, Tactic tactic) {
  for (Path path = Path::from(setting, start);;) {
    const std::vector<Move> moves = movesOf(setting, path.end.state, path.end.pods);
    if (moves.empty()) return std::ranges::any_of(path.end.pods, isUnlocated) ? std::nullopt : std::optional(path);
    const Move move = choose(setting, path.end, moves, tactic);
    path.take(setting, move, hasRival(move, moves));
  }
}

Count locatable(const Setting& setting, const Situation& start) {
  const Count all = std::ranges::count_if(start.pods, isUnlocated);
  Count most = 0;
  for (const Tactic tactic : tactics) {
    Situation trial = start;
    Count located = 0;
    for (Events none; most < all && located < all; ++located) {
      const std::vector<Move> moves = movesOf(setting, trial.state, trial.pods);
      if (moves.empty()) break;
      advance(setting, trial, choose(setting, trial, moves, tactic), none);
    }
    most = std::max(most, located);
  }
  return most;
}

std::optional<Duration> durationWithWaiting(const Setting& setting, const Situation& start, Pace pace, Tactic tactic) {
  return ClockedPlay(setting, start, pace, tactic).run();
}

}  // namespace preroll::model
