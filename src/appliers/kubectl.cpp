// Client-side apply: kubectl keeps the manifest in an annotation, and sends a patch against that and the live object.

#include "appliers/applier.h"
#include "appliers/helm/hook.h"

namespace preroll::appliers {
namespace {

class Kubectl final : public Applier {
 public:
  void decide(std::span<Step* const> steps, const Situation& situation) const override {
    for (Step* step : steps) {
      step->method = &kubectlMethod();
      decideAsKubectl(*step, situation);
    }
  }
};

}  // namespace

const Method& kubectlMethod() {
  static constexpr Method method{.applier = ApplierName::kubectl,
                                 .mode = api::ApplyMode::clientSide,
                                 .fieldManager = "kubectl-client-side-apply",
                                 .keepsLastApplied = true};
  return method;
}

void decideAsKubectl(Step& step, const Situation& situation) {
  if (step.after == nullptr) {
    step.operation = Operation::orphan;
  } else if (step.before != nullptr && !situation.change.after.applier.name && isHelmHook(*step.before)) {
    // kubectl is only a guess, and this is most likely the output of `helm template`, which Helm will make anew.
    step.operation = Operation::force;
  }
}

const Applier& kubectl() {
  static const Kubectl applier;
  return applier;
}

}  // namespace preroll::appliers
