#include "plan/stalls.h"

#include <algorithm>

namespace preroll::plan {
namespace {

using StepIterator = std::vector<Step>::iterator;

bool readiesNewPod(const Step& step) { return step.action == Action::ready && step.isNew; }

/// Drops the steps from `never` on, and what is known only of a rollout that ends.
void stallBefore(Plan& plan, StepIterator never, std::string reason) {
  plan.steps.erase(never, plan.steps.end());
  plan.outcome = Outcome::stalled;
  plan.stallReason = std::move(reason);
  plan.history = plan.historyIfNewPodsFail;
  plan.revisions.clear();
  plan.capacity.reset();
  plan.autoscaled.reset();
}

void stallMidway(Plan& plan, StepIterator never, std::string reason) {
  if (plan.outcome != Outcome::complete || never == plan.steps.begin() || never == plan.steps.end()) return;
  stallBefore(plan, never, std::move(reason));
  plan.final = plan.steps.back().totals;
  plan.outdatedAtEnd = plan.final.pods - plan.steps.back().updated;
  plan.bounds.maxPods = plan.start.pods;
  for (const Step& step : plan.steps) plan.bounds.maxPods = std::max(plan.bounds.maxPods, step.totals.pods);
  plan.conditions.reset();
}

}  // namespace

void stallAtFirstNewPod(Plan& plan, std::string reason) {
  if (!plan.acts || plan.ifNewPodsFail.available == plan.ifNewPodsFail.pods) return;
  stallBefore(plan, std::ranges::find_if(plan.steps, readiesNewPod), std::move(reason));
  plan.final = plan.ifNewPodsFail;
  plan.outdatedAtEnd = plan.outdatedIfNewPodsFail;
  plan.bounds = plan.boundsIfNewPodsFail;
  if (plan.conditions) {
    plan.conditions->available = plan.final.available >= plan.replicas - plan.strategy.maxUnavailable;
    if (plan.timing && plan.timing->deadline) plan.conditions->progressing = Progress::timedOut;
  }
}

void stallAfterNewPods(Plan& plan, Count started, std::string reason) {
  const auto isOneTooMany = [&](const Step& step) { return readiesNewPod(step) && started-- == 0; };
  stallMidway(plan, std::ranges::find_if(plan.steps, isOneTooMany), std::move(reason));
}

void stallAtAvailable(Plan& plan, Count room, std::string reason) {
  if (plan.start.available > room) return;
  const auto isPastRoom = [&](const Step& step) { return step.totals.available > room; };
  stallMidway(plan, std::ranges::find_if(plan.steps, isPastRoom), std::move(reason));
}

}  // namespace preroll::plan
