#include "plan/room/placement.h"

namespace preroll::plan {

std::unique_ptr<Placement> Placement::of(const WorkloadState& current, const Site& site,
                                         const Supposition& supposition) {
  if (site.nodes() == nullptr) return nullptr;
  return (current.spec.kind == WorkloadKind::daemonSet ? placeDaemonPods : placeReplicas)(current, site, supposition);
}

void Placement::adjust(WorkloadState& current) const {
  current.state = start_.state;
  current.spec.replicas = replicas_;
}

}  // namespace preroll::plan
