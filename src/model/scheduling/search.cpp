#include "model/scheduling/search.h"

#include <algorithm>
#include <unordered_map>

#include "model/scheduling/capacity.h"
#include "model/scheduling/symmetry.h"

namespace preroll::model {
namespace {

constexpr Count never = std::numeric_limits<Count>::max() / 2;

bool hasStalled(const Setting& setting, const State& state) {
  return outcomeOf(setting.spec, state) == Outcome::stalled;
}

/// Where the ways from one situation lead. None leads anywhere if a running pod can have no node.
struct Ends {
  bool canComplete = false;
  Count fewestAvailable = never;  ///< In a stall.
  Count choicesToStall = never;   ///< Until it cannot complete any more.

  bool canStall() const { return fewestAvailable != never; }
};

/// Every move brings some pod further in its life, so no situation comes twice on one way.
class Search {
 public:
  enum class Until { end, firstStall };

  Search(const Setting& setting, const Situation& start, Count budget, Until until)
      : setting_(setting), symmetry_(setting, mostPodsIn(setting.spec, start.state)), budget_(budget), until_(until) {}

  bool hasStopped() const { return budget_ < 0; }

  Ends endsFrom(const Situation& situation, int depth = 0) {
    constexpr int deepest = 600;
    constexpr Count perSituation = 40;
    budget_ = depth > deepest ? -1 : budget_ - perSituation - std::ssize(situation.pods);
    const Symmetry::Key key = symmetry_.keyOf(situation);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    budget_ -= setting_.nodes->count();

    const std::vector<Move> moves = distinctMoves(situation);
    Ends ends = moves.empty() ? endsAt(situation) : Ends();
    for (const Move& move : moves) {
      if (hasStopped()) return ends;
      const Ends next = endsFrom(after(situation, move), depth + 1);
      ends.canComplete = ends.canComplete || next.canComplete;
      ends.fewestAvailable = std::min(ends.fewestAvailable, next.fewestAvailable);
      ends.choicesToStall = std::min(ends.choicesToStall, next.choicesToStall + Count{isChoice(move, moves)});
    }
    if (ends.canStall() && !ends.canComplete) ends.choicesToStall = 0;
    if (ends.canStall() && until_ == Until::firstStall) budget_ = -1;
    return known_[key] = ends;
  }

  /// After a search that came to its end, and found a stall.
  Path pathToStall(Path path) {
    budget_ = never;
    for (std::vector<Move> moves; !(moves = distinctMoves(path.end)).empty();) {
      const bool isOpen = endsFrom(path.end).canComplete;
      const Move best = std::ranges::min(moves, {}, [&](const Move& move) {
        const Ends next = endsFrom(after(path.end, move));
        return std::pair(isOpen ? next.choicesToStall + Count{isChoice(move, moves)} : 0, next.fewestAvailable);
      });
      // A choice among interchangeable nodes costs nothing, but the later ones make sense only with it.
      path.take(setting_, best, isOpen && hasRival(best, movesOf(setting_, path.end.state, path.end.pods)));
    }
    return path;
  }

 private:
  static bool isChoice(const Move& move, const std::vector<Move>& moves) {
    return move.kind != Move::Kind::start && std::ranges::count(moves, move.kind, &Move::kind) > 1;
  }

  std::vector<Move> distinctMoves(const Situation& situation) const {
    std::vector<Move> moves = movesOf(setting_, situation.state, situation.pods);
    symmetry_.dropAlike(situation, moves);
    return moves;
  }

  Situation after(Situation situation, const Move& move) {
    events_.clear();
    advance(setting_, situation, move, events_);
    return situation;
  }

  Ends endsAt(const Situation& end) const {
    if (std::ranges::any_of(end.pods, isUnlocated)) return {};
    return hasStalled(setting_, end.state) ? Ends{false, end.state.totals().available, 0} : Ends{true};
  }

  const Setting& setting_;
  const Symmetry symmetry_;
  Count budget_;
  const Until until_;
  std::unordered_map<Symmetry::Key, Ends> known_;
  Events events_;
};

Prospect byPlaying(const Setting& setting, const Situation& start) {
  Prospect prospect{Ending::undecided};
  bool hasCompleted = false;
  for (const Tactic tactic : tactics) {
    std::optional<Path> path = play(setting, start, tactic);
    if (!path) continue;
    const auto available = [](const Path& one) { return one.end.state.totals().available; };
    if (!hasStalled(setting, path->end.state)) {
      hasCompleted = true;
    } else if (!prospect.stall || available(*path) < available(*prospect.stall)) {
      prospect.stall = std::move(path);
    }
  }
  if (prospect.stall && hasCompleted) prospect.ending = Ending::depends;
  if (prospect.stall && !hasCompleted && neverHasRoom(setting, start)) prospect.ending = Ending::stalls;
  return prospect;
}

}  // namespace

std::optional<Prospect> searchAll(const Setting& setting, const Situation& start, Count budget) {
  Search search(setting, start, budget, Search::Until::end);
  const Path first = Path::from(setting, start);
  const Ends ends = search.endsFrom(first.end);
  if (search.hasStopped() || (!ends.canStall() && !ends.canComplete)) return std::nullopt;
  if (!ends.canStall()) return Prospect();
  return Prospect{ends.canComplete ? Ending::depends : Ending::stalls, search.pathToStall(first)};
}

Prospect prospectOf(const Setting& setting, const Situation& start) {
  if (alwaysHasRoom(setting, start)) return {};
  if (!isPlayable(mostPodsIn(setting.spec, start.state), setting.nodes->count())) {
    if (!neverHasRoom(setting, start)) return {Ending::undecided};
    Constraints all = ceilingsOf(setting, start);
    all.limits.insert(all.limits.end(), setting.constraints.limits.begin(), setting.constraints.limits.end());
    return {Ending::stalls, Path::byCount(setting.spec, start.state, all)};
  }
  std::optional<Prospect> found = searchAll(setting, start);
  return found ? std::move(*found) : byPlaying(setting, start);
}

bool alwaysCompletes(const Setting& setting, const Situation& start) {
  if (alwaysHasRoom(setting, start)) return true;
  if (neverHasRoom(setting, start) || !isPlayable(mostPodsIn(setting.spec, start.state), setting.nodes->count()))
    return false;
  Search search(setting, start, searchBudget, Search::Until::firstStall);
  return search.endsFrom(Path::from(setting, start).end).canComplete && !search.hasStopped();
}

}  // namespace preroll::model
