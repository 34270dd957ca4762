#include "plan/steps.h"

#include <cstdlib>

namespace preroll::plan {

void appendSteps(const model::Spec& spec, model::Events& events, std::vector<Step>& steps) {
  for (const model::Event& event : events) {
    const bool isNew = event.pod.podTemplate == spec.podTemplate;
    const Count count = event.action == Action::scale ? 1 : event.count;
    const Count direction = event.action == Action::remove ? -1 : 1;
    for (Count done = 0; done < count; ++done) {
      Step step{event.action, event.revision, event.from, event.to, event.ordinal, event.totals, event.updated, isNew};
      const Count pending = (count - 1 - done) * direction;  // An event's totals are those after its last pod.
      step.totals.pods -= pending;
      if (event.pod.available()) step.totals.available -= pending;
      if (isNew) step.updated -= pending;
      if (step.ordinal) *step.ordinal += done * direction;
      steps.push_back(step);
    }
  }
  events.clear();
}

bool continues(const Step& step, const Step& before) {
  return step.action != Action::scale && step.action == before.action && step.revision == before.revision &&
         (!step.ordinal || std::abs(*step.ordinal - *before.ordinal) == 1);
}

Count lastStepNumber(std::span<const Step> steps) {
  Count number = 0;
  for (std::size_t at = 0; at < steps.size(); ++at)
    number += Count{steps[at].action != Action::ready && (at == 0 || !continues(steps[at], steps[at - 1]))};
  return number;
}

}  // namespace preroll::plan
