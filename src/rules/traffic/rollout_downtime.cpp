#include <algorithm>

#include "rules/rule.h"

namespace preroll::rules {
namespace {

using plan::WorkloadKind;

bool bothLimitsRoundToZero(const Workload& workload) {
  const Field limit = workload.strategyField()["rollingUpdate"]["maxUnavailable"];
  return workload.isDeployment() && workload.isRolling() && workload.strategy.maxSurge == 0 && !limit.integer() &&
         limit.string() != "100%";
}

/// Whether the pod holds something that a second pod could not have too, which makes stopping it first a fair choice.
bool holdsSomethingExclusive(const Workload& workload) {
  const Field pod = workload.pod();
  return !workload.spec()["volumeClaimTemplates"].items().empty() || cluster::sharedHostPort(pod, pod) ||
         std::ranges::any_of(pod["volumes"].items(),
                             [](const Field volume) { return volume["persistentVolumeClaim"] || volume["hostPath"]; });
}

bool dropsToZero(const Workload& workload, const plan::Options& options) {
  if (workload.replicas == 0 || workload.takenDown() < workload.replicas) return false;
  const bool wholeFleet = workload.unavailabilityField().string() == "100%";
  if (workload.kind == WorkloadKind::daemonSet && !options.nodes && !wholeFleet) return false;
  if (workload.rollsNow() && workload.plan->forecast.bounds.minAvailable == 0) return true;
  // With no rollout at hand, only downtime that clients notice and that could be avoided is worth a warning.
  const bool isSingleton = workload.kind == WorkloadKind::statefulSet || !workload.isRolling();
  if (isSingleton && workload.replicas == 1) return false;
  const Entry* service = workload.frontService();
  const bool servesAlone = service != nullptr && service->selection->pods->members.size() == 1;
  return !holdsSomethingExclusive(workload) && (servesAlone || bothLimitsRoundToZero(workload));
}

}  // namespace

void rolloutDowntime(const Workload& workload, const Context& context, Warnings& warnings) {
  if (!dropsToZero(workload, context.options)) return;

  std::string pods = workload.replicas == 1 ? "the only pod" : fmt::format("all {} pods", workload.replicas);
  std::string cause = "maxUnavailable lets a rollout stop";
  std::string_view help = "set maxUnavailable to 0 and maxSurge to 1, so that a new pod comes first";
  if (workload.strategy.type == plan::StrategyType::recreate) {
    cause = "Recreate stops";
    help = "use RollingUpdate if two versions can run side by side; otherwise roll out at a quiet time";
  } else if (workload.kind == WorkloadKind::statefulSet) {
    if (workload.replicas == 1) cause = "a StatefulSet cannot surge, so a rollout stops";
    help = "run more replicas than a rollout may take down, or roll out at a quiet time";
  } else if (workload.kind == WorkloadKind::daemonSet) {
    pods = "the pods on all nodes";
    help = "lower maxUnavailable";
  } else if (bothLimitsRoundToZero(workload)) {
    cause = "maxSurge and maxUnavailable both come to 0, so the controller allows 1 unavailable and stops";
  }
  const Entry* service = workload.frontService();
  const std::string loss =
      service == nullptr ? "availability falls to 0" : nameOf(*service->object) + " gets nothing from it";
  warnings.report(RuleId::rolloutDowntime, workload.unavailabilityField(),
                  fmt::format("{} {} before a new one is ready: {} until then", cause, pods, loss), std::string(help));
}

}  // namespace preroll::rules
