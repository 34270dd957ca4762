#include "cluster/workload.h"

#include <algorithm>

namespace preroll::cluster {

std::optional<WorkloadKind> workloadKindOf(const Object& object) {
  if (!object.isWorkload()) return std::nullopt;
  constexpr std::array<WorkloadKind, workloadKinds.size()> inSameOrder = {
      WorkloadKind::deployment, WorkloadKind::statefulSet, WorkloadKind::daemonSet, WorkloadKind::replicaSet};
  return inSameOrder[static_cast<std::size_t>(std::ranges::find(workloadKinds, object.kind) - workloadKinds.begin())];
}

Count countOf(const Field& field, Count fallback) {
  return std::clamp<Count>(field.integer(fallback), 0, largestCount);
}

Replicas assumedReplicas(const Object& manifest, const api::Autoscaler* autoscaler, const Sizes& sizes) {
  using Source = Replicas::Source;
  if (manifest.kind == "DaemonSet") {
    return sizes.nodes ? Replicas{*sizes.nodes, Source::user} : Replicas{assumedNodes, Source::fallback};
  }
  // Only an autoscaler takes the count away from what a manifest says.
  const Field written = manifest["spec"]["replicas"];
  if (sizes.replicas && (!written || autoscaler != nullptr))
    return {std::min(*sizes.replicas, largestCount), Source::user};
  if (written) return {countOf(written, 1), Source::manifest};
  return autoscaler != nullptr ? Replicas{autoscaler->minReplicas, Source::autoscaler} : Replicas{1, Source::fallback};
}

}  // namespace preroll::cluster
