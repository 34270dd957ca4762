// Server-side apply: kubectl sends the whole manifest, and the server merges it by its record of who owns each field.

#include "appliers/applier.h"

namespace preroll::appliers {
namespace {

class KubectlServerSide final : public Applier {
 public:
  void decide(std::span<Step* const> steps, const Situation& situation) const override {
    for (Step* step : steps) {
      step->method = &kubectlServerSideMethod();
      decideAsKubectl(*step, situation);
    }
  }
};

}  // namespace

const Method& kubectlServerSideMethod() {
  static constexpr Method method{
      .applier = ApplierName::kubectlServerSide, .mode = api::ApplyMode::serverSide, .fieldManager = "kubectl"};
  return method;
}

const Applier& kubectlServerSide() {
  static const KubectlServerSide applier;
  return applier;
}

}  // namespace preroll::appliers
