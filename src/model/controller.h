#pragma once

#include <vector>

#include "model/state.h"

// The workload controllers of Kubernetes 1.29 to 1.36, as functions of a spec and a state and nothing else. Left out:
// caches that lag, writes that fail, limits on a burst of writes, and the clock.
namespace preroll::model {

/// Whether the controller lets deleted pods finish terminating before it goes on.
enum class Wait { no, forAll, forEach };

/// One write to a ReplicaSet's size, or the same thing happening to several pods.
struct Event {
  Action action = Action::scale;
  Pod pod;          ///< As it was before a removal, and as it is after anything else.
  Count count = 1;  ///< Pods concerned.
  /// A StatefulSet's first pod concerned. Creations go up from it, removals down.
  std::optional<Count> ordinal = std::nullopt;
  Wait wait = Wait::no;
  Count from = 0;  ///< With `to`, the ReplicaSet's size.
  Count to = 0;

  // As they stand afterwards.
  Count revision = 0;
  Counts totals = {};
  Count updated = 0;  ///< Pods of the spec's template.
};
using Events = std::vector<Event>;

/// A state that is being changed, and the record of the changes.
struct Workload {
  const Spec& spec;
  State& state;
  Events& events;

  /// Notes a change that was just made to the state.
  void record(Event event) const;
};

/// One pass of the workload's controller. False if it found nothing to do.
bool sync(const Workload& workload);

/// Syncs until there is nothing to do.
void settle(const Workload& workload);

// The parts of sync.
bool syncDeployment(const Workload& workload);
bool syncStatefulSet(const Workload& workload);
bool syncDaemonSet(const Workload& workload);
bool syncReplicaSet(const Workload& workload);

/// Gives the spec's template the highest revision number, adding a revision for it if `create` is set.
Revision* promoteRevision(const Spec& spec, State& state, bool create);

/// Whether the spec, the status or a pod refers to a ControllerRevision.
bool isInUse(const Spec& spec, const State& state, const Revision& revision);

/// Deletes the `count` lowest revisions, or as many as there are, among those that nothing uses.
void dropUnusedRevisions(const Spec& spec, State& state, Count count);

/// Takes up to `count` pods from a ReplicaSet, in the order in which it picks its victims, and gives one group of them.
/// Without a template, any pod will do.
Group takeVictims(State& state, std::optional<TemplateId> podTemplate, Count count);

}  // namespace preroll::model
