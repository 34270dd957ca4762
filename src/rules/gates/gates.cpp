#include "rules/gates/gates.h"

#include <algorithm>

#include "manifest/findings.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::rules {
namespace {

using plan::Budget;
using plan::ChangeKind;
using plan::Count;
using plan::Counts;
using plan::durationText;
using plan::Outcome;
using plan::Plan;
using plan::Strategy;
using plan::StrategyType;
using plan::Timing;
using plan::WorkloadKind;

/// What to change so that a gate holds.
struct Remedy {
  std::vector<std::string_view> path;  ///< Below `spec`.
  std::string help;
};

class GateCheck {
 public:
  GateCheck(const Object& manifest, const Plan& plan, Diagnostics& diagnostics)
      : manifest_(manifest), plan_(plan), diagnostics_(diagnostics) {}

  /// A percentage is of the smaller size, so that scaling alone breaks no gate. But nobody wants a size below the
  /// autoscaler's minimum.
  void minAvailable(Budget gate) {
    if (plan_.change.kind == ChangeKind::create) return;
    const auto check = [&](Counts worst, std::string_view when) {
      const Count required = gate.roundedUp(worst.pods);
      if (worst.available >= required) return false;
      report(fmt::format("only {} available{}, and the gate asks for {}",
                         counted(worst.available, "pod stays", "pods stay"), when, demand(gate, required, worst.pods)),
             toKeepAvailable(required, worst.pods));
      return true;
    };
    const plan::Change& change = plan_.change;
    const Count size = std::min(change.replicasBefore, std::max(change.replicas, change.autoscalerMinimum));
    if (check({plan_.forecast.bounds.minAvailable, size}, "") || !plan_.forecast.autoscaled) return;
    const Counts worst = gate.percent ? plan_.forecast.autoscaled->lowestShare : plan_.forecast.autoscaled->fewest;
    check(worst, fmt::format(" when the autoscaler is at {}", counted(worst.pods, "replica")));
  }

  void maxPods(Budget gate) {
    const Count replicas = std::max(plan_.change.replicas, plan_.change.replicasBefore);
    const Count allowed = gate.roundedDown(replicas);
    if (plan_.forecast.bounds.maxPods <= allowed) return;
    Remedy remedy{{"replicas"}, "lower replicas, or raise the gate"};
    if (plan_.forecast.start.pods > allowed) {
      remedy.help =
          fmt::format("{} run before the change already: raise the gate", counted(plan_.forecast.start.pods, "pod"));
    } else if (plan_.change.replicas <= allowed && plan_.change.strategy.maxSurge > 0) {
      const Count room = allowed - plan_.change.replicas;
      remedy = {rolling("maxSurge"),
                room > 0 ? fmt::format("lower maxSurge to {}", room) : "set maxSurge to 0, and maxUnavailable above 0"};
    }
    report(fmt::format("up to {} run at once, and the gate allows {}", counted(plan_.forecast.bounds.maxPods, "pod"),
                       demand(gate, allowed, replicas)),
           remedy);
  }

  void maxDuration(Count allowed) {
    if (plan_.forecast.outcome == Outcome::stalled) {
      report(fmt::format("it never finishes, and the gate allows {}", durationText(allowed)),
             {{"template"},
              plan_.forecast.stall ? "it stalls because " + plan_.forecast.stall->reason : "mend what stalls it"});
    } else if (const auto& doubt = plan_.forecast.mayStall) {
      report(fmt::format("it may never finish, and the gate allows {}", durationText(allowed)),
             {{"template"}, doubt->text(plan_.change.replicas)});
    } else if (plan_.forecast.timing && plan_.forecast.timing->total > allowed) {
      report(fmt::format("it takes about {}, and the gate allows {}", durationText(plan_.forecast.timing->total),
                         durationText(allowed)),
             toSpeedUp(*plan_.forecast.timing, allowed));
    }
  }

 private:
  static std::string demand(Budget gate, Count pods, Count replicas) {
    return gate.percent ? fmt::format("{} ({}% of {})", pods, gate.value, replicas) : std::to_string(pods);
  }

  std::string_view strategyKey() const {
    return plan_.kind == WorkloadKind::deployment ? "strategy" : "updateStrategy";
  }
  std::vector<std::string_view> rolling(std::string_view key) const { return {strategyKey(), "rollingUpdate", key}; }

  Remedy toKeepAvailable(Count required, Count replicas) const {
    const Strategy& strategy = plan_.change.strategy;
    if (plan_.change.isDeleted)
      return {{"selector"}, "keep the applier from making it anew, or add its successor under another name first"};
    if (plan_.change.replicas < std::min(required, plan_.change.autoscalerMinimum)) {
      return {{"replicas"}, "keep the apply from setting replicas below the autoscaler's minimum"};
    }
    if (required > replicas) return {{"replicas"}, fmt::format("run at least {}", counted(required, "replica"))};
    if (plan_.forecast.start.available == plan_.forecast.bounds.minAvailable &&
        plan_.forecast.start.available < std::min(required, plan_.change.replicasBefore)) {
      return {{"replicas"}, "no more than that are available before the change: mend those pods first"};
    }
    if (strategy.type == StrategyType::recreate) return {{"strategy", "type"}, "use RollingUpdate"};
    if (plan_.kind == WorkloadKind::statefulSet && (strategy.maxUnavailable <= 1 || required == replicas)) {
      return {{"replicas"}, "a StatefulSet takes at least one pod down at a time: add replicas, or lower the gate"};
    }
    if (strategy.type != StrategyType::rollingUpdate) return {{"replicas"}, "raise replicas, or lower the gate"};
    return {rolling("maxUnavailable"), required < replicas
                                           ? fmt::format("lower maxUnavailable to {}", replicas - required)
                                           : "set maxUnavailable to 0, and maxSurge above 0"};
  }

  Remedy toSpeedUp(const Timing& timing, Count allowed) const {
    const Strategy& strategy = plan_.change.strategy;
    const bool statefulSet = plan_.kind == WorkloadKind::statefulSet;
    const bool canBatch =
        strategy.type == StrategyType::rollingUpdate && !statefulSet && plan_.forecast.outdatedAtStart > 1;
    if (canBatch && timing.startup + timing.minReady <= allowed) {
      const bool surges = plan_.kind == WorkloadKind::deployment || strategy.maxSurge > 0;
      const std::string_view key = surges ? "maxSurge" : "maxUnavailable";
      return {rolling(key), fmt::format("raise {}, so that more pods are replaced at a time", key)};
    }
    const bool waitsForOld =
        plan_.forecast.outdatedAtStart > 0 && (statefulSet || strategy.type == StrategyType::recreate);
    if (waitsForOld && timing.grace >= std::max(timing.startup, timing.minReady)) {
      return {{"template", "spec", "terminationGracePeriodSeconds"},
              "shorten the grace period, which each replacement waits for"};
    }
    if (timing.minReady > timing.startup) return {{"minReadySeconds"}, "lower minReadySeconds"};
    return {{"template", "spec", "containers"},
            "make the pods ready sooner, or give their real start-up time with --startup"};
  }

  void report(std::string message, Remedy remedy) {
    Field field = manifest_["spec"];
    for (const std::string_view key : remedy.path) field = field[key];
    Findings(manifest_, diagnostics_).report(RuleId::brokenGate, field, std::move(message), std::move(remedy.help));
  }

  const Object& manifest_;
  const Plan& plan_;
  Diagnostics& diagnostics_;
};

}  // namespace

void checkGates(const Object& manifest, const Plan& plan, const plan::Gates& gates, Diagnostics& diagnostics) {
  if (!plan.forecast.acts && !(plan.forecast.outcome == Outcome::stalled && plan.change.kind != ChangeKind::none))
    return;
  GateCheck check(manifest, plan, diagnostics);
  if (gates.minAvailable) check.minAvailable(*gates.minAvailable);
  if (gates.maxPods) check.maxPods(*gates.maxPods);
  if (gates.maxDuration) check.maxDuration(gates.maxDuration->count());
}

}  // namespace preroll::rules
