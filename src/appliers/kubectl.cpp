// Client-side apply: kubectl keeps the manifest in an annotation, and sends a patch against that and the live object.

#include "api/helm.h"
#include "appliers/applier.h"

namespace preroll::appliers {

constexpr Method kubectlMethod{.applier = ApplierName::kubectl,
                               .mode = api::ApplyMode::clientSide,
                               .fieldManager = "kubectl-client-side-apply",
                               .keepsLastApplied = true};

void decideForKubectl(const Method& method, std::span<Step* const> steps, const Situation& situation) {
  for (Step* step : steps) {
    step->method = &method;
    if (step->after == nullptr) {
      step->operation = Operation::orphan;
    } else if (step->before != nullptr && !situation.change.after.applier.name && api::isHelmHook(*step->before)) {
      // kubectl is only a guess, and this is most likely the output of `helm template`, which Helm will make anew.
      step->operation = Operation::force;
    }
  }
}

void decideAsKubectl(std::span<Step* const> steps, const Situation& situation) {
  decideForKubectl(kubectlMethod, steps, situation);
}

}  // namespace preroll::appliers
