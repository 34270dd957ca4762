#pragma once

#include <vector>

#include "model/pods.h"

// Drives a controller to its end, in a time that grows only with the logarithm of the replicas.
namespace preroll::model {

/// How many pods of each template there have been, by the end of a round.
struct Sample {
  Count round = 0;
  std::vector<Count> started;  ///< Less those that the controller saw vanish before it went on.
  std::vector<Count> leaving;  ///< Deleted without waiting for them.
};

struct Run {
  State state;
  Bounds bounds;
  Count waits = 0;  ///< Times that the controller waited for pods to terminate.
  Sample now;       ///< In each round, some pods become available and the controller settles.
};

/// One pod becomes available in each round.
Run runPodByPod(const Spec& spec, const State& start, const Constraints& constraints, Order order);

/// All pods that can start become available together in each round. `samples` gets the state before the first sync as
/// round -1, and then enough rounds that all the others lie on straight lines between them.
Run runInWaves(const Spec& spec, const State& start, const Constraints& constraints, std::vector<Sample>& samples);

}  // namespace preroll::model
