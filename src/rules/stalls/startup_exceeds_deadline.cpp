#include "plan/spec.h"
#include "plan/startup.h"
#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {

void startupExceedsDeadline(const Workload& workload, const Context& context, Warnings& warnings) {
  if (!workload.isDeployment() || workload.replicas == 0) return;
  const Field written = workload.spec()["progressDeadlineSeconds"];
  const std::int64_t deadline = plan::progressDeadlineOf(*workload.object).value_or(0);
  if (deadline == 0 || (written && !written.integer())) return;

  const std::int64_t probed = plan::leastStartupOf(workload.pod());
  const std::int64_t stated = context.options.startup ? context.options.startup->count() : 0;
  const bool byProbe = probed >= deadline && probed >= stated;
  if (!byProbe && stated <= deadline) return;

  Field longest;
  forEachContainer(workload.pod(), [&](const Field& container) {
    for (const std::string_view probe : {"startupProbe", "readinessProbe"}) {
      const Field delay = container[probe]["initialDelaySeconds"];
      if (delay.integer(0) > longest.integer(0)) longest = delay;
    }
  });
  const std::int64_t startup = byProbe ? probed : stated;
  warnings.report(
      RuleId::startupExceedsDeadline, byProbe ? longest : written,
      fmt::format("a pod needs at least {}s to become ready, and the progress deadline is {}s: even a healthy "
                  "rollout reports ProgressDeadlineExceeded, and kubectl rollout status fails",
                  startup, deadline),
      fmt::format("set progressDeadlineSeconds well above {}", startup));
}

}  // namespace preroll::rules
