#pragma once

#include <vector>

#include "model/state.h"

namespace preroll::model {

// What keeps a pod from starting. No controller knows of this: it asks for pods, and waits for them to become
// available. A pod that a quota refuses, or that the scheduler cannot place, is therefore one that waits.

/// Something that pods share, and of which there is only so much: a quota, the nodes that a host port leaves, a claim.
struct Limit {
  TemplateId podTemplate = 0;  ///< Whose pods it holds back.
  Count need = 0;              ///< How much must be free for one of them to start.
  std::vector<Count> holds;    ///< By template, how much a pod takes up once it has started.
  Count capacity = 0;
  bool perNode = false;  ///< Each of a DaemonSet's nodes has that capacity. Otherwise all pods share it.
};

struct Constraints {
  std::vector<TemplateId> failing;  ///< Templates whose pods never become ready.
  std::vector<Limit> limits;
};

/// How much of a limit the pods that have started take up. Saturates.
Count usageOf(const Limit& limit, const State& state);

/// How many pods of the limit's template it lets start now, one after another. `neighbour` is the other pod on
/// their node, if they are a DaemonSet's.
Count roomIn(const Limit& limit, const State& state, Pod neighbour);

}  // namespace preroll::model
