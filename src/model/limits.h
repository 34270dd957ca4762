#pragma once

#include <vector>

#include "model/state.h"

namespace preroll::model {

// What keeps a pod from starting, as far as counting tells; scheduling/ has what depends on which node a pod is on.
// No controller knows of either: it asks for pods, and waits for them to become available. To it, a pod that a quota
// refuses, or that the scheduler cannot place, is one that waits.

/// Something that pods share, and of which there is only so much: a quota, the nodes that a host port leaves, a claim.
struct Limit {
  /// The step of a pod's life that it holds back.
  enum class Step { creation, placement };

  TemplateId podTemplate = 0;  ///< Whose pods it holds back.
  Count need = 0;              ///< How much must be free for one of them to start.
  std::vector<Count> holds;    ///< By template, how much a pod takes up once it has started.
  Count capacity = 0;
  bool perNode = false;  ///< Each of a DaemonSet's nodes has that capacity. Otherwise all pods share it.
  std::optional<NodePool> pool = std::nullopt;  ///< It holds only for those of a DaemonSet's nodes.
  Step step = Step::placement;

  Count heldBy(TemplateId id) const { return id < holds.size() ? holds[id] : 0; }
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
