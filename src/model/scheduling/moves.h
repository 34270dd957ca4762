#pragma once

#include <vector>

#include "model/pods.h"
#include "model/scheduling/nodes.h"

// The life of each pod, beside the controller's counts: it is asked for, admitted, placed, started and removed. Where
// Kubernetes has a choice, there is more than one move.
namespace preroll::model {

/// What stays the same during a rollout.
struct Setting {
  const Spec& spec;
  const Constraints& constraints;
  const Nodes* nodes = nullptr;  ///< Without them, only the limits hold a pod back.
};

struct Move {
  enum class Kind : std::uint8_t {
    assume,  ///< Takes a pod that runs already, on a node that is not known, to run on this one.
    remove,  ///< A ReplicaSet that shrinks may take any of the pods that are least far in their life.
    place,
    start
  };

  Kind kind = Kind::place;
  std::size_t pod = 0;  ///< Among the records.
  NodeId node = noNode;
};

struct Situation {
  State state;
  PodRecords pods;
};

/// The pod as its controller sees it.
Pod asCounted(const PodRecord& pod);

/// Adds a record for each pod that the state has gained, and creates the pods that admission has room for.
void catchUp(const Setting& setting, const State& state, PodRecords& pods);

/// All that may happen next. It is empty at the end of the rollout, and where a running pod fits nowhere.
std::vector<Move> movesOf(const Setting& setting, const State& state, const PodRecords& pods);

/// What a removal leaves of a pod that has a node.
enum class Removal { gone, terminating };

/// Makes the move alone. After a start, the controller has yet to run.
void make(const Move& move, const Workload& workload, PodRecords& pods, Removal removal = Removal::gone);

/// Lets the controller run until it is idle, and catches up with it.
void settle(const Setting& setting, Situation& situation, Events& events);

/// Makes the move and all that follows from it without a choice.
void advance(const Setting& setting, Situation& situation, const Move& move, Events& events,
             Removal removal = Removal::gone);

/// Whether it runs, and is yet to be given a node by an `assume`.
inline bool isUnlocated(const PodRecord& pod) { return pod.phase > Phase::pending && pod.node == noNode; }

/// The first of the state's places that holds a pod such as this one.
std::optional<Place> placeOf(const Spec& spec, const State& state, const PodRecord& pod);

}  // namespace preroll::model
