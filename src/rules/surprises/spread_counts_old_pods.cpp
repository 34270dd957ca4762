#include "api/pod.h"
#include "cluster/nodes/pod_terms.h"
#include "rules/rule.h"

namespace preroll::rules {

void spreadCountsOldPods(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  if (!workload.rollsNow() || !workload.isDeployment() || !workload.isRolling() ||
      workload.takenDown() >= workload.replicas)
    return;
  for (const Field constraint : workload.pod()["topologySpreadConstraints"].items()) {
    if (constraint["whenUnsatisfiable"].string() != "DoNotSchedule" ||
        constraint["maxSkew"].integer(1) >= workload.replicas)
      continue;
    Arena arena;
    const Node own = cluster::labelsOfRevision(*workload.podTemplate, workload.object->kind, 1, arena);
    const Node old = cluster::labelsOfRevision(workload.oldTemplate(), workload.object->kind, 0, arena);
    if (!cluster::countsForSpread(constraint, own, own) || !cluster::countsForSpread(constraint, own, old)) continue;
    return warnings.report(
        RuleId::spreadCountsOldPods, constraint["labelSelector"],
        fmt::format("the spread over {} counts the old pods too, so once those are gone the new ones may be less even "
                    "than maxSkew {} allows",
                    quote(constraint["topologyKey"].string()), constraint["maxSkew"].integer(1)),
        fmt::format("add matchLabelKeys: [{}]", api::revisionLabelOf(workload.object->kind)));
  }
}

}  // namespace preroll::rules
