#pragma once

#include "model/scheduling/moves.h"

// What counting alone can tell of a rollout among nodes, however large it is. Each answer is true only where it is
// certain. The setting must have nodes. The start may be without records, and then its pods may be anywhere.
namespace preroll::model {

/// The most pods that the controller can ask for at one time.
Count mostPodsIn(const Spec& spec, const State& start);

/// Whether a pod that the rollout waits for finds a node, wherever the others are.
bool alwaysHasRoom(const Setting& setting, const Situation& start);

/// Whether it even does so at once, beside every old pod, whether that runs or terminates.
bool hasRoomForBothVersions(const Setting& setting, const Situation& start);

/// As limits, the most pods that the nodes can hold however well they are placed.
Constraints ceilingsOf(const Setting& setting, const Situation& start);

/// Whether the nodes cannot hold the pods that the rollout needs at one time, wherever they are put.
bool neverHasRoom(const Setting& setting, const Situation& start);

}  // namespace preroll::model
