#pragma once

#include <optional>

#include "model/scheduling/play.h"

// How a rollout ends, over all the choices of the scheduler and of the ReplicaSets, and all the nodes on which its
// running pods may be. A deleted pod is gone at once here. That loses no ending, since a pod may stay pending for as
// long as any other takes to terminate.
namespace preroll::model {

enum class Ending { completes, stalls, depends, undecided };

struct Prospect {
  Ending ending = Ending::completes;
  /// A way to stall, if one was found. Of a certain stall, the one that leaves the fewest pods available. Otherwise its
  /// choices are the fewest that make a stall certain. Past the budget, it is merely the worst that was played.
  std::optional<Path> stall = std::nullopt;
};

/// What the search may spend, in pods and nodes that it looks at. It comes to about a tenth of a second.
inline constexpr Count searchBudget = 6'000'000;

/// Tries every choice. Nothing if that takes more than the budget.
std::optional<Prospect> searchAll(const Setting& setting, const Situation& start, Count budget = searchBudget);

/// Goes by the room that there is where that settles it, and else searches. Past the budget it plays each tactic.
/// The rollout must be one that does not stall with unlimited nodes, for the answer `completes` to hold.
Prospect prospectOf(const Setting& setting, const Situation& start);

/// Whether that answer is `completes`, which is quicker to tell.
bool alwaysCompletes(const Setting& setting, const Situation& start);

}  // namespace preroll::model
