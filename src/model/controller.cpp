#include "model/controller.h"

#include <algorithm>

namespace preroll::model {

void Workload::record(Event event) const {
  event.revision = state.numberOf(event.pod.podTemplate);
  event.totals = state.totals();
  event.updated = state.totalsOf(spec.podTemplate).pods;
  events.push_back(event);
}

bool sync(const Workload& workload) {
  switch (workload.spec.kind) {
    case WorkloadKind::deployment:
      return syncDeployment(workload);
    case WorkloadKind::statefulSet:
      return syncStatefulSet(workload);
    case WorkloadKind::daemonSet:
      return syncDaemonSet(workload);
    case WorkloadKind::replicaSet:
      break;
  }
  return syncReplicaSet(workload);
}

void settle(const Workload& workload) {
  while (sync(workload)) {
  }
}

Revision* promoteRevision(const Spec& spec, State& state, bool create) {
  Count highest = 0;
  for (const Revision& other : state.revisions) {
    if (other.podTemplate != spec.podTemplate) highest = std::max(highest, other.number);
  }
  Revision* revision = state.find(spec.podTemplate);
  if (revision == nullptr && create) revision = &state.revisions.emplace_back(Revision{spec.podTemplate});
  if (revision != nullptr) revision->number = std::max(revision->number, highest + 1);
  return revision;
}

bool isInUse(const Spec& spec, const State& state, const Revision& revision) {
  return revision.podTemplate == spec.podTemplate || revision.podTemplate == state.currentTemplate ||
         state.totalsOf(revision.podTemplate).pods > 0;
}

void dropUnusedRevisions(const Spec& spec, State& state, Count count) {
  for (; count > 0; --count) {
    auto lowest = state.revisions.end();
    for (auto it = state.revisions.begin(); it != state.revisions.end(); ++it) {
      if (!isInUse(spec, state, *it) && (lowest == state.revisions.end() || it->number < lowest->number)) lowest = it;
    }
    if (lowest == state.revisions.end()) return;
    state.revisions.erase(lowest);
  }
}

}  // namespace preroll::model
