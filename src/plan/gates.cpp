#include <algorithm>
#include <array>

#include "manifest/findings.h"
#include "plan/planner.h"
#include "plan/spec.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

constexpr std::array<std::pair<char, Count>, 3> timeUnits{{{'h', 3600}, {'m', 60}, {'s', 1}}};

std::optional<Count> parseCount(std::string_view digits) {
  const auto value = std::ranges::all_of(digits, isDigit) ? parseInteger(digits) : std::nullopt;
  return value && *value <= largestCount ? value : std::nullopt;
}

/// What to change so that a gate holds.
struct Remedy {
  std::vector<std::string_view> path;  ///< Below `spec`.
  std::string help;
};

class GateCheck {
 public:
  GateCheck(const Plan& plan, Diagnostics& diagnostics) : plan_(plan), diagnostics_(diagnostics) {}

  /// A percentage is of the smaller size, so that scaling alone breaks no gate.
  void minAvailable(Budget gate) {
    if (plan_.change == Change::create) return;
    const auto check = [&](Counts worst, std::string_view when) {
      const Count required = gate.roundedUp(worst.pods);
      if (worst.available >= required) return false;
      report(fmt::format("only {} available{}, and the gate asks for {}",
                         counted(worst.available, "pod stays", "pods stay"), when, demand(gate, required, worst.pods)),
             toKeepAvailable(required, worst.pods));
      return true;
    };
    if (check({plan_.bounds.minAvailable, std::min(plan_.replicas, plan_.replicasBefore)}, "") || !plan_.autoscaled)
      return;
    const Counts worst = gate.percent ? plan_.autoscaled->lowestShare : plan_.autoscaled->fewest;
    check(worst, fmt::format(" when the autoscaler is at {}", counted(worst.pods, "replica")));
  }

  void maxPods(Budget gate) {
    const Count replicas = std::max(plan_.replicas, plan_.replicasBefore);
    const Count allowed = gate.roundedDown(replicas);
    if (plan_.bounds.maxPods <= allowed) return;
    Remedy remedy{{"replicas"}, "lower replicas, or raise the gate"};
    if (plan_.start.pods > allowed) {
      remedy.help = fmt::format("{} run before the change already: raise the gate", counted(plan_.start.pods, "pod"));
    } else if (plan_.replicas <= allowed && plan_.strategy.maxSurge > 0) {
      const Count room = allowed - plan_.replicas;
      remedy = {rolling("maxSurge"),
                room > 0 ? fmt::format("lower maxSurge to {}", room) : "set maxSurge to 0, and maxUnavailable above 0"};
    }
    report(fmt::format("up to {} run at once, and the gate allows {}", counted(plan_.bounds.maxPods, "pod"),
                       demand(gate, allowed, replicas)),
           remedy);
  }

  void maxDuration(Count allowed) {
    if (plan_.outcome == Outcome::stalled) {
      report(
          fmt::format("it never finishes, and the gate allows {}", durationText(allowed)),
          {{"template"}, plan_.stallReason.empty() ? "mend what stalls it" : "it stalls because " + plan_.stallReason});
    } else if (plan_.timing && plan_.timing->total > allowed) {
      report(fmt::format("it takes about {}, and the gate allows {}", durationText(plan_.timing->total),
                         durationText(allowed)),
             toSpeedUp(*plan_.timing, allowed));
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
    const Strategy& strategy = plan_.strategy;
    if (required > replicas) return {{"replicas"}, fmt::format("run at least {}", counted(required, "replica"))};
    if (plan_.start.available == plan_.bounds.minAvailable &&
        plan_.start.available < std::min(required, plan_.replicasBefore)) {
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
    const Strategy& strategy = plan_.strategy;
    const bool statefulSet = plan_.kind == WorkloadKind::statefulSet;
    const bool canBatch = strategy.type == StrategyType::rollingUpdate && !statefulSet && plan_.outdatedAtStart > 1;
    if (canBatch && timing.startup + timing.minReady <= allowed) {
      const bool surges = plan_.kind == WorkloadKind::deployment || strategy.maxSurge > 0;
      const std::string_view key = surges ? "maxSurge" : "maxUnavailable";
      return {rolling(key), fmt::format("raise {}, so that more pods are replaced at a time", key)};
    }
    const bool waitsForOld = plan_.outdatedAtStart > 0 && (statefulSet || strategy.type == StrategyType::recreate);
    if (waitsForOld && timing.grace >= std::max(timing.startup, timing.minReady)) {
      return {{"template", "spec", "terminationGracePeriodSeconds"},
              "shorten the grace period, which each replacement waits for"};
    }
    if (timing.minReady > timing.startup) return {{"minReadySeconds"}, "lower minReadySeconds"};
    return {{"template", "spec", "containers"},
            "make the pods ready sooner, or give their real start-up time with --startup"};
  }

  void report(std::string message, Remedy remedy) {
    if (plan_.after == nullptr) {
      Diagnostic finding = diagnose(RuleId::brokenGate, plan_.location, std::move(message), std::move(remedy.help));
      finding.object = plan_.object;
      diagnostics_.push_back(std::move(finding));
      return;
    }
    Field field = (*plan_.after)["spec"];
    for (const std::string_view key : remedy.path) field = field[key];
    Findings(*plan_.after, diagnostics_).report(RuleId::brokenGate, field, std::move(message), std::move(remedy.help));
  }

  const Plan& plan_;
  Diagnostics& diagnostics_;
};

}  // namespace

std::optional<Budget> parseBudget(std::string_view text) {
  const bool percent = text.ends_with('%');
  const auto value = parseCount(text.substr(0, text.size() - (percent ? 1 : 0)));
  return value ? std::optional(Budget{*value, percent}) : std::nullopt;
}

std::optional<std::chrono::seconds> parseDuration(std::string_view text) {
  if (const auto seconds = parseCount(text)) return std::chrono::seconds(*seconds);
  if (text.empty()) return std::nullopt;
  Count total = 0;
  for (const auto& [letter, seconds] : timeUnits) {
    const std::size_t end = text.find(letter);
    if (end == std::string_view::npos) continue;
    const auto count = parseCount(text.substr(0, end));
    if (!count) return std::nullopt;
    total += *count * seconds;
    text.remove_prefix(end + 1);
  }
  return text.empty() ? std::optional(std::chrono::seconds(total)) : std::nullopt;
}

std::string durationText(Count seconds) {
  std::string text;
  for (const auto& [letter, size] : timeUnits) {
    if (seconds >= size) text += std::to_string(seconds / size) + letter;
    seconds %= size;
  }
  return text.empty() ? "0s" : text;
}

void checkGates(const Plan& plan, const Gates& gates, Diagnostics& diagnostics) {
  if (!plan.acts && !(plan.outcome == Outcome::stalled && plan.change != Change::none)) return;
  GateCheck check(plan, diagnostics);
  if (gates.minAvailable) check.minAvailable(*gates.minAvailable);
  if (gates.maxPods) check.maxPods(*gates.maxPods);
  if (gates.maxDuration) check.maxDuration(gates.maxDuration->count());
}

}  // namespace preroll::plan
