#include <algorithm>

#include "api/pod.h"
#include "cluster/nodes/volumes.h"
#include "rules/rule.h"

namespace preroll::rules {

namespace {

/// Whether old and new pods are bound to meet on one node, where they can share a ReadWriteOnce volume.
bool staysOnOneNode(const Workload& workload, const cluster::ExclusiveClaim& claim, const Context& context) {
  const Field together = workload.pod()["affinity"]["podAffinity"][api::requiredTerms];
  return claim.isLocal() || domainsFor(workload, context, cluster::hostnameLabel) == 1 ||
         std::ranges::any_of(together.items(),
                             [](const Field term) { return term["topologyKey"].string() == cluster::hostnameLabel; });
}

/// The claim that a new pod needs while an old one still holds it: a ReadWriteOncePod claim, if there is one.
const cluster::ExclusiveClaim* contestedClaim(const Workload& workload, std::span<const cluster::ExclusiveClaim> claims,
                                              const Context& context) {
  if (!workload.isDeployment() || !workload.isRolling() || workload.takenDown() >= workload.replicas) return nullptr;
  const cluster::ExclusiveClaim* contested = nullptr;
  for (const cluster::ExclusiveClaim& claim : claims) {
    if (!cluster::mountsClaim(workload.oldTemplate()["spec"], claim.name.string())) continue;
    if (claim.onePod) return &claim;
    if (contested == nullptr && !staysOnOneNode(workload, claim, context)) contested = &claim;
  }
  return contested;
}

}  // namespace

void exclusiveVolume(const Workload& workload, const Context& context, Warnings& warnings) {
  if (workload.isPlaced()) return;
  const auto claims = exclusiveClaimsOf(workload.pod(), *workload.entry, context.view, context.pods.surroundings());
  const char* help = workload.replicas == 1 ? "set strategy.type to Recreate"
                                            : "give each pod its own claim with a StatefulSet, or use ReadWriteMany";
  if (const cluster::ExclusiveClaim* claim = contestedClaim(workload, claims, context)) {
    const bool certain = claim->onePod || cluster::separationOf(*workload.podTemplate, workload.oldTemplate());
    const std::string held = workload.mustSurge()
                                 ? whyNoPodGoesFirst(workload)
                                 : fmt::format("{} of {} pods must stay available",
                                               workload.replicas - workload.takenDown(), workload.replicas);
    warnings.report(
        RuleId::exclusiveVolume, claim->name,
        fmt::format("{}, and the new pod needs the {} that an old one holds: a rollout {}", held, claim->text(),
                    certain ? "never finishes" : "stalls if that pod is placed on another node"),
        help);
  } else if (const plan::Stall* stall = workload.stallBy(plan::LimitKind::claim)) {
    warnings.report(RuleId::exclusiveVolume, claims.empty() ? workload.pod()["volumes"] : claims.front().name,
                    stall->reason + ": this change never finishes", help);
  }
}

}  // namespace preroll::rules
