// Flux: a server-side apply that takes over conflicting fields, and prunes. It installs a chart as a Helm release.

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "api/stored.h"
#include "appliers/helm/release.h"
#include "manifest/identity.h"
#include "support/text.h"

namespace preroll::appliers {
namespace {

constexpr std::string_view fluxPrefix = "kustomize.toolkit.fluxcd.io/";

/// Flux takes its switches from labels as well as annotations, in any case.
bool isMarked(const Object& object, std::string_view setting, std::string_view value) {
  const std::string key = std::string(fluxPrefix).append(setting);
  return lowercase(object.annotation(key).string()) == value ||
         lowercase(object["metadata"]["labels"][key].string()) == value;
}

bool isLeftAlone(const Object& object) {
  return isMarked(object, "reconcile", "disabled") || isMarked(object, "ssa", "ignore");
}

constexpr Method kustomizeController{.applier = ApplierName::flux,
                                     .mode = api::ApplyMode::serverSide,
                                     .fieldManager = "kustomize-controller",
                                     .forcesConflicts = true};
constexpr Method helmController{.applier = ApplierName::flux,
                                .mode = api::ApplyMode::serverSide,
                                .fieldManager = "helm-controller",
                                .forcesConflicts = true};

constexpr Method helmControllerClientSide{.applier = ApplierName::flux,
                                          .mode = api::ApplyMode::clientSide,
                                          .fieldManager = "helm-controller",
                                          .refusesUnknownFields = false};

/// A release goes on as it was installed, and only Flux 2.8 and later install server-side. So unless its HelmRelease
/// says which, one that may exist is judged by the way that refuses less.
const Method& methodOfRelease(const Situation& situation) {
  const Delivery* delivery = situation.delivery();
  if (delivery == nullptr) return helmController;
  const Target& before = situation.change.before;
  const bool isNew = situation.hasOldSide && before.objects.empty() && !before.delivery;
  std::optional<bool> serverSide = isNew ? std::nullopt : delivery->upgrade.serverSide;
  if (!serverSide) serverSide = delivery->install.serverSide;
  if (!serverSide) serverSide = situation.change.current().applier.serverSide;
  return serverSide.value_or(isNew) ? helmController : helmControllerClientSide;
}

void followMarks(Step& step, const Target& target, const Delivery* delivery) {
  if (step.after == nullptr) {
    const bool prunes = target.isGone ? target.isDeleted : delivery == nullptr || delivery->prunes;
    const bool stays = !prunes || isLeftAlone(*step.before) || isMarked(*step.before, "prune", "disabled");
    step.operation = stays ? Operation::orphan : Operation::prune;
  } else if (isLeftAlone(*step.after) || (step.exists && isMarked(*step.after, "ssa", "ifnotpresent"))) {
    step.operation = Operation::skip;
    if (!step.exists || sameValue(*step.before->root, *step.after->root) || api::isLive(*step.before)) return;
    step.objections.push_back({RuleId::ignoredChange, (*step.after)["metadata"]["name"],
                               "this object tells Flux not to update it, so the cluster keeps the old version",
                               "make the change by hand too, or take the reconcile or ssa mark off"});
  } else if (isMarked(*step.after, "force", "enabled") || (delivery != nullptr && delivery->forces)) {
    step.operation = Operation::force;
  }
}

/// Flux puts plain files through kustomize too. Among loose files, only one file is known to be built together.
void refuseDuplicates(std::span<Step* const> steps, const Target& target) {
  std::unordered_map<Identity, const Source*, Identity::Hash> sources;
  for (Step* step : steps) {
    if (step->after == nullptr || step->after->name.empty()) continue;
    const Source* earlier = std::exchange(sources[Identity::of(*step->after)], step->after->source);
    if (earlier == nullptr || (target.isLoose() && earlier != step->after->source)) continue;
    step->objections.push_back({RuleId::alreadyExists, (*step->after)["metadata"]["name"],
                                "this object is defined twice, so Flux cannot build the manifests",
                                "remove one of the two, or rename it"});
  }
}

}  // namespace

bool addressesFlux(const Object& object) {
  const auto isSwitch = [](const Node& entry) {
    return entry.key().starts_with(fluxPrefix) &&
           isAmong(entry.key().substr(fluxPrefix.size()), {"force", "prune", "reconcile", "ssa"});
  };
  const Field metadata = object["metadata"];
  return std::ranges::any_of(metadata["annotations"].members(), isSwitch) ||
         std::ranges::any_of(metadata["labels"].members(), isSwitch);
}

void decideAsFlux(std::span<Step* const> steps, const Situation& situation) {
  const Target& target = situation.change.after;
  const bool isChart = target.release || situation.change.before.release;
  for (Step* step : steps) step->method = isChart ? &methodOfRelease(situation) : &kustomizeController;
  if (isChart) return decideForRelease(steps, situation);

  for (Step* step : steps) followMarks(*step, target, situation.delivery());
  refuseDuplicates(steps, target);
}

}  // namespace preroll::appliers
