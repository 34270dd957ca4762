// Helm 3: a three-way patch against the manifests that the release has recorded. The server drops unknown fields.

#include <unordered_set>

#include "appliers/helm/release.h"
#include "manifest/identity.h"

namespace preroll::appliers {
namespace {

constexpr Method helm3Method{.applier = ApplierName::helm3,
                             .mode = api::ApplyMode::clientSide,
                             .fieldManager = "helm",
                             .refusesUnknownFields = false};

}  // namespace

void decideAsHelm3(std::span<Step* const> steps, const Situation& situation) {
  for (Step* step : steps) step->method = &helm3Method;
  decideForRelease(steps, situation);
  if (!situation.hasOldSide) return;

  std::unordered_set<Identity, Identity::Hash> created;
  for (Step* step : steps) {
    if (!step->isSent() || step->exists || step->isHook || step->after->inCrdsFolder) continue;
    if (step->after->name.empty() || created.insert(Identity::of(*step->after)).second) continue;
    step->objections.push_back({RuleId::alreadyExists, (*step->after)["metadata"]["name"],
                                "this new object is defined twice, and Helm 3 fails at the second",
                                "remove one of the two, or rename it"});
  }
}

}  // namespace preroll::appliers
