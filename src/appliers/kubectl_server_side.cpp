// Server-side apply: kubectl sends the whole manifest, and the server merges it by its record of who owns each field.

#include "appliers/applier.h"

namespace preroll::appliers {

constexpr Method kubectlServerSideMethod{
    .applier = ApplierName::kubectlServerSide, .mode = api::ApplyMode::serverSide, .fieldManager = "kubectl"};

void decideAsKubectlServerSide(std::span<Step* const> steps, const Situation& situation) {
  decideForKubectl(kubectlServerSideMethod, steps, situation);
}

}  // namespace preroll::appliers
