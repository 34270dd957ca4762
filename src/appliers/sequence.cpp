#include "appliers/sequence.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "api/definitions.h"
#include "api/schema.h"
#include "api/stored.h"
#include "appliers/applier.h"
#include "appliers/hook_needs.h"
#include "appliers/order.h"
#include "appliers/request/managed_fields.h"

namespace preroll::appliers {
namespace {

/// In the order of ApplierName.
constexpr std::array allAppliers = {
    decideAsKubectl, decideAsKubectlServerSide, decideAsHelm3, decideAsHelm4, decideAsFlux, decideAsArgocd};

ApplierName applierOf(const Pair& pair, const ApplierChoice& choice) {
  if (choice.name) return choice.resolved();
  const Object& object = pair.after != nullptr ? *pair.after : *pair.before;
  if (object.hasApplierMark && addressesFlux(object)) return ApplierName::flux;
  if (object.hasApplierMark && addressesArgocd(object)) return ApplierName::argocd;
  // A server-side apply by kubectl would conflict with the controller that is known to apply this object.
  if (choice.serverSide == true && pair.before != nullptr) {
    if (isManagedBy(*pair.before, "kustomize-controller")) return ApplierName::flux;
    if (isManagedBy(*pair.before, "argocd-controller")) return ApplierName::argocd;
  }
  return choice.resolved();
}

/// A suspended target sends nothing, and an ApplicationSet may be told to update nothing.
void holdBack(std::span<Step> steps, const Delivery& delivery) {
  bool isSaid = false;
  for (Step& step : steps) {
    if (!delivery.isSuspended && (delivery.updates || !step.exists || step.after == nullptr)) continue;
    const bool changes =
        step.after != nullptr && !step.isHook &&
        (step.before == nullptr || (!api::isLive(*step.before) && !sameValue(*step.before->root, *step.after->root)));
    step.operation = step.after == nullptr && step.exists ? Operation::orphan : Operation::skip;
    step.objections.clear();
    if (!changes || std::exchange(isSaid, true)) continue;
    step.objections.push_back(
        {RuleId::ignoredChange, (*step.after)["metadata"]["name"],
         delivery.object.objectName().text() + (delivery.isSuspended
                                                    ? " is suspended, so the cluster gets none of its changes"
                                                    : " updates no Application, so the cluster keeps the old ones"),
         delivery.isSuspended ? "they are applied once it is resumed" : "change its applicationsSync"});
  }
}

/// A Namespace takes the objects in it along, and a CRD those of its kind.
void followDeletions(std::span<Step> steps, const ClusterChange* nearby) {
  std::set<std::string_view> namespaces;
  std::set<api::GroupKind> kinds;
  const auto add = [&](const Object& deleted) {
    if (deleted.is("", "Namespace")) namespaces.insert(deleted.name);
    if (deleted.isCustomResourceDefinition()) kinds.insert(api::GroupKind::definedBy(deleted));
  };
  for (const Step& step : steps) {
    if (step.operation == Operation::prune) add(*step.before);
  }
  if (nearby != nullptr) std::ranges::for_each(nearby->deletedHolders, add);
  if (namespaces.empty() && kinds.empty()) return;
  for (Step& step : steps) {
    step.goesWithHolder = step.operation != Operation::prune && (step.exists || step.isSent()) &&
                          ((namespaces.contains(step.object().ns) && !api::isClusterScoped(step.object())) ||
                           kinds.contains(api::GroupKind::of(step.object())));
  }
}

}  // namespace

std::vector<Step> stepsFor(const TargetChange& change, bool hasOldSide, const validate::CustomSchemas& givenSchemas) {
  const std::vector<Pair> pairs = pairObjects(change);
  const ApplierChoice& choice = change.current().applier;
  std::vector<Step> steps(pairs.size());
  std::array<std::vector<Step*>, allAppliers.size()> shares;
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    static_cast<Pair&>(steps[at]) = pairs[at];
    steps[at].exists = pairs[at].before != nullptr && !pairs[at].before->name.empty();
    shares[static_cast<std::size_t>(applierOf(pairs[at], choice))].push_back(&steps[at]);
  }
  const Situation situation{change, steps, hasOldSide, givenSchemas};
  for (std::size_t at = 0; at < shares.size(); ++at) {
    if (!shares[at].empty()) allAppliers[at](shares[at], situation);
  }

  if (situation.delivery() != nullptr && hasOldSide && !change.after.isGone) holdBack(steps, *situation.delivery());

  // An object is not called gone when it may be in a part that could not be read.
  for (Step& step : steps) {
    const bool isStranger = change.before.isExcerpt && step.operation == Operation::orphan && step.recorded == nullptr;
    if (step.after == nullptr && (!change.after.complete || isStranger)) step.operation = Operation::skip;
  }
  checkHookNeeds(steps, situation);
  checkOrder(steps, situation);
  followDeletions(steps, change.after.nearby.get());
  return steps;
}

}  // namespace preroll::appliers
