// Helm 4: a server-side apply that stops at a conflict. A release that began client-side stays so, as in Helm 3.

#include <algorithm>

#include "appliers/helm/release.h"
#include "appliers/request/managed_fields.h"

namespace preroll::appliers {
namespace {

constexpr Method helm4ServerSide{
    .applier = ApplierName::helm4, .mode = api::ApplyMode::serverSide, .fieldManager = "helm"};
constexpr Method helm4ClientSide{.applier = ApplierName::helm4,
                                 .mode = api::ApplyMode::clientSide,
                                 .fieldManager = "helm",
                                 .refusesUnknownFields = false};

}  // namespace

void decideAsHelm4(std::span<Step* const> steps, const Situation& situation) {
  const auto hasHelmEntry = [&](std::string_view operation) {
    return std::ranges::any_of(steps, [&](const Step* step) {
      return step->before != nullptr && isManagedBy(*step->before, "helm", operation);
    });
  };
  const bool isServerSide =
      situation.change.after.applier.serverSide.value_or(hasHelmEntry("Apply") || !hasHelmEntry("Update"));
  for (Step* step : steps) step->method = isServerSide ? &helm4ServerSide : &helm4ClientSide;
  decideForRelease(steps, situation);
}

}  // namespace preroll::appliers
