#include <algorithm>

#include "rules/rule.h"

namespace preroll::rules {

namespace {

/// Whether old and new pods are bound to meet on one node, where they can share a ReadWriteOnce volume.
bool staysOnOneNode(const Workload& workload, const Object& claim, const cluster::Sizes& sizes) {
  // A node's own disk ties every pod that uses it to that node.
  const std::string_view storageClass = claim["spec"]["storageClassName"].string();
  const Field together = workload.pod()["affinity"]["podAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
  return cluster::nodesFor(workload.pod(), sizes) == 1 || contains(storageClass, "local") ||
         contains(storageClass, "hostpath") || std::ranges::any_of(together.items(), [](const Field term) {
           return term["topologyKey"].string() == cluster::hostnameLabel;
         });
}

/// The claim that a new pod needs while an old one still holds it: a ReadWriteOncePod claim, if there is one.
const cluster::ExclusiveClaim* contestedClaim(const Workload& workload, std::span<const cluster::ExclusiveClaim> claims,
                                              const cluster::Sizes& sizes) {
  if (!workload.isDeployment() || !workload.isRolling() || workload.takenDown() >= workload.replicas) return nullptr;
  const cluster::ExclusiveClaim* contested = nullptr;
  for (const cluster::ExclusiveClaim& claim : claims) {
    if (!cluster::mountsClaim(workload.oldTemplate()["spec"], claim.name.string())) continue;
    if (claim.onePod) return &claim;
    if (contested == nullptr && !staysOnOneNode(workload, *claim.claim, sizes)) contested = &claim;
  }
  return contested;
}

}  // namespace

void exclusiveVolume(const Workload& workload, const Context& context, Warnings& warnings) {
  const auto claims = cluster::exclusiveClaimsOf(workload.pod(), workload.place, context.view);
  const char* help = workload.replicas == 1 ? "set strategy.type to Recreate"
                                            : "give each pod its own claim with a StatefulSet, or use ReadWriteMany";
  if (const cluster::ExclusiveClaim* claim = contestedClaim(workload, claims, context.view.sizes())) {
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
