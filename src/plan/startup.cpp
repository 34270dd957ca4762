#include "plan/startup.h"

#include <algorithm>

#include "api/pod.h"
#include "cluster/workload.h"

namespace preroll::plan {
namespace {

using cluster::countOf;
using model::Count;

/// Seconds from a container's start.
struct Milestones {
  Count started = 0;
  Count ready = 0;
};

Count delayOf(const Field& probe) { return countOf(probe["initialDelaySeconds"]); }
Count periodOf(const Field& probe) {
  return countOf(probe["periodSeconds"]) > 0 ? countOf(probe["periodSeconds"]) : 10;
}

Milestones usualFor(const Field& container) {
  const Field startup = container["startupProbe"];
  const Field readiness = container["readinessProbe"];
  const Count started = startup ? delayOf(startup) + periodOf(startup) : 0;
  if (!readiness) return {started, started};
  // The kubelet checks readiness at once when the startup probe has passed.
  const Count first = startup && delayOf(readiness) <= started ? started : delayOf(readiness) + periodOf(readiness);
  return {started, first + periodOf(readiness) * std::max<Count>(countOf(readiness["successThreshold"]) - 1, 0)};
}

Milestones earliestFor(const Field& container) {
  const Count started = delayOf(container["startupProbe"]);
  return {started, std::max(started, delayOf(container["readinessProbe"]))};
}

Count secondsUntilReady(const Field& podSpec, Milestones (*milestonesFor)(const Field&)) {
  Count start = 0;
  Count ready = 0;
  for (const Field container : podSpec["initContainers"].items()) {
    if (!api::isSidecar(container)) continue;
    const Milestones own = milestonesFor(container);
    ready = std::max(ready, start + own.ready);
    start += own.started;
  }
  for (const Field container : podSpec["containers"].items())
    ready = std::max(ready, start + milestonesFor(container).ready);
  return std::min(ready, cluster::largestCount);
}

}  // namespace

std::optional<Count> startupOf(const Field& podSpec) {
  const Count seconds = secondsUntilReady(podSpec, usualFor);
  return seconds > 0 ? std::optional(seconds) : std::nullopt;
}

Count leastStartupOf(const Field& podSpec) { return secondsUntilReady(podSpec, earliestFor); }

}  // namespace preroll::plan
