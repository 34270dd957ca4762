#pragma once

#include <array>
#include <optional>
#include <span>

#include "model/forecast.h"
#include "model/scheduling/moves.h"

// Plays one rollout through, with a fixed rule for each choice.
namespace preroll::model {

enum class Tactic {
  spread,  ///< Much as Kubernetes does: pods go where there are fewest, and leave where there are most.
  hinder,  ///< Old pods take the nodes that new ones need, and leave those last.
  pack
};
inline constexpr std::array tactics{Tactic::spread, Tactic::hinder, Tactic::pack};

/// A move for which there was another of its kind.
struct Choice {
  Move::Kind kind = Move::Kind::place;
  PodRecord pod;     ///< With the node that was chosen.
  Count number = 0;  ///< Of a placement: which one of its template's it is, from 1.
};

/// Whether one of the moves does the same on another node.
bool hasRival(const Move& move, std::span<const Move> moves);

/// One way in which a rollout goes.
struct Path {
  Situation end;
  Events events = {};
  std::vector<Choice> choices = {};
  std::vector<Count> placed = {};  ///< By template.

  /// From a situation that the controller has not seen yet.
  static Path from(const Setting& setting, const Situation& start);
  /// In the stated order, and without records. Past `maxListedPods` it has no events either.
  static Path byCount(const Spec& spec, const State& start, const Constraints& constraints);
  void take(const Setting& setting, const Move& move, bool isChoice);
};

/// Whether playing a rollout of that size pod by pod is quick enough.
bool isPlayable(Count pods, Count nodes);

/// The move that the tactic prefers. Pods are placed before any starts. `moves` must not be empty.
Move choose(const Setting& setting, const Situation& situation, std::span<const Move> moves, Tactic tactic);

/// Nothing if the tactic finds no node for a pod that runs already.
std::optional<Path> play(const Setting& setting, const Situation& start, Tactic tactic);

/// How many of the running pods whose nodes are not known can have one, by the best of the tactics.
Count locatable(const Setting& setting, const Situation& start);

/// In seconds.
struct Duration {
  Count untilDone = 0;
  Count untilGone = 0;  ///< Until the last deleted pod has terminated too.

  auto operator<=>(const Duration&) const = default;
};

/// How long a rolling update takes if a deleted pod holds its room until it has terminated. Nothing if no pod has to
/// wait for room, or if it does not complete.
std::optional<Duration> durationWithWaiting(const Setting& setting, const Situation& start, Pace pace, Tactic tactic);

}  // namespace preroll::model
