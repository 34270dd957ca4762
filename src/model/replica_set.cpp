// The ReplicaSet controller. It only counts: a changed template replaces no pod, and is used for the next one made.
//
// Modelled: creating and deleting pods to reach the size, and which pods go. Victims go by health and then by age.
//
// Left out: the slow start of large creations, and the limit of 500 writes a sync. Deletion costs, nodes and restarts,
// which the real controller weighs between health and age, decide only among pods that count the same here.
#include <algorithm>

#include "model/controller.h"

namespace preroll::model {

Group takeVictims(State& state, std::optional<TemplateId> podTemplate, Count count) {
  Group* first = nullptr;
  for (Group& group : state.groups) {
    if (podTemplate && group.pod.podTemplate != *podTemplate) continue;
    if (first == nullptr || group.pod.health <= first->pod.health) first = &group;
  }
  if (first == nullptr) return {};
  const Group victims{first->pod, std::min(count, first->count)};
  first->count -= victims.count;
  state.tidy(WorkloadKind::replicaSet);
  return victims;
}

bool syncReplicaSet(const Workload& workload) {
  const auto& [spec, state, events] = workload;
  const Count lacking = spec.replicas - state.totals().pods;
  if (lacking > 0) {
    // A ReplicaSet keeps no history. Its templates are numbered as they come into use, only to tell pods apart.
    if (state.find(spec.podTemplate) == nullptr) promoteRevision(spec, state, true);
    const Pod pod{spec.podTemplate, Health::waiting};
    state.groups.push_back({pod, lacking});
    state.tidy(spec.kind);
    workload.record({.action = Action::create, .pod = pod, .count = lacking});
  }
  for (Count surplus = -lacking; surplus > 0;) {
    const Group victims = takeVictims(state, std::nullopt, surplus);
    workload.record({.action = Action::remove, .pod = victims.pod, .count = victims.count});
    surplus -= victims.count;
  }
  return lacking != 0;
}

}  // namespace preroll::model
