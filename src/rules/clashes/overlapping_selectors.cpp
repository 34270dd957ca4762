#include "api/selector.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// One example makes the point, and the search for it must not grow with the number of workloads that overlap.
constexpr std::size_t maxCandidates = 8;

/// DaemonSets for different kinds of node are parts of one thing, and nothing scales them.
bool isForSomeNodes(const cluster::Workload& workload) {
  return workload.kind == plan::WorkloadKind::daemonSet &&
         (workload.pod()["nodeSelector"] || workload.pod()["affinity"]["nodeAffinity"]);
}

}  // namespace

void overlappingSelectors(const Workload& workload, const Context& context, Warnings& warnings) {
  if (workload.selected == nullptr || workload.superseded || workload.entry->handling.isHook) return;
  std::size_t tried = 0;
  for (const cluster::Workload* other : workload.selected->members) {
    if (++tried > maxCandidates) return;
    if (other->entry == workload.entry || !other->kind || (isForSomeNodes(workload) && isForSomeNodes(*other)))
      continue;
    if (other->entry->handling.isHook) continue;  // It runs only for a moment.
    if (other->object->source != workload.object->source && context.view.holdsAlternatives(workload.place)) continue;
    // Of two that select each other, the later one is reported.
    if (other->entry > workload.entry && api::selects(other->spec()["selector"], workload.labels())) continue;
    warnings.report(RuleId::overlappingSelectors, workload.spec()["selector"],
                    fmt::format("this also selects the pods of {} ({}): an autoscaler, kubectl logs and kubectl exec "
                                "take them for this workload's, and it may adopt any that lose their owner",
                                nameOf(*other->object), lineOf(*other->entry, (*other->object)["metadata"]["name"])),
                    "give each workload a label of its own, in selector and template; a running workload must be "
                    "recreated for that");
    return;
  }
}

}  // namespace preroll::rules
