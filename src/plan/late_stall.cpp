#include "plan/late_stall.h"

#include <algorithm>

namespace preroll::plan {
namespace {

void endBefore(Plan& plan, std::vector<Step>::iterator never, std::string reason) {
  if (plan.outcome != Outcome::complete || never == plan.steps.begin() || never == plan.steps.end()) return;
  plan.steps.erase(never, plan.steps.end());
  plan.outcome = Outcome::stalled;
  plan.stallReason = std::move(reason);
  plan.final = plan.steps.back().totals;
  plan.outdatedAtEnd = plan.final.pods - plan.steps.back().updated;
  plan.history = plan.historyIfNewPodsFail;
  plan.bounds.maxPods = plan.start.pods;
  for (const Step& step : plan.steps) plan.bounds.maxPods = std::max(plan.bounds.maxPods, step.totals.pods);
  plan.revisions.clear();
  plan.conditions.reset();
  plan.capacity.reset();
  plan.autoscaled.reset();
}

}  // namespace

void stallAfterNewPods(Plan& plan, Count started, std::string reason) {
  const auto isOneTooMany = [&](const Step& step) {
    return step.action == Action::ready && step.isNew && started-- == 0;
  };
  endBefore(plan, std::ranges::find_if(plan.steps, isOneTooMany), std::move(reason));
}

void stallAtAvailable(Plan& plan, Count room, std::string reason) {
  if (plan.start.available > room) return;
  const auto isPastRoom = [&](const Step& step) { return step.totals.available > room; };
  endBefore(plan, std::ranges::find_if(plan.steps, isPastRoom), std::move(reason));
}

}  // namespace preroll::plan
