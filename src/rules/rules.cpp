#include "rules/rules.h"

#include <algorithm>

#include "rules/index/changes.h"
#include "rules/index/quotas.h"
#include "rules/rule.h"
#include "support/parallel.h"

// Every rule: what it looks at, its function, its id, and whether it may mark a plan as stalled.
#define PREROLL_RULES(RULE)                                                   \
  RULE(Workload, exclusiveVolume, "exclusive-volume", true)                   \
  RULE(Workload, tooFewNodes, "too-few-nodes", true)                          \
  RULE(Workload, daemonSurgeConflict, "daemon-surge-conflict", true)          \
  RULE(Workload, quotaBlocksRollout, "quota-blocks-rollout", true)            \
  RULE(Workload, startupExceedsDeadline, "startup-exceeds-deadline", false)   \
  RULE(Workload, rolloutDowntime, "rollout-downtime", false)                  \
  RULE(Workload, rolloutBreaksBudget, "rollout-breaks-budget", false)         \
  RULE(Workload, noReadinessProbe, "no-readiness-probe", false)               \
  RULE(Workload, serviceLosesPods, "service-loses-pods", false)               \
  RULE(Workload, replicasUnderAutoscaler, "replicas-under-autoscaler", false) \
  RULE(Workload, replicasReset, "replicas-reset", false)                      \
  RULE(Workload, renamedWorkload, "renamed-workload", false)                  \
  RULE(Workload, oldVersionScalesUp, "old-version-scales-up", false)          \
  RULE(Workload, staleConfig, "stale-config", false)                          \
  RULE(Workload, rollsNothing, "rolls-nothing", false)                        \
  RULE(Workload, noRollbackHistory, "no-rollback-history", false)             \
  RULE(Workload, unpinnedImage, "unpinned-image", false)                      \
  RULE(Workload, duplicateEnvName, "duplicate-env-name", false)               \
  RULE(Workload, overlappingSelectors, "overlapping-selectors", false)        \
  RULE(Workload, unknownProbePort, "unknown-probe-port", false)               \
  RULE(Workload, missingConfigKey, "missing-config-key", false)               \
  RULE(Selection, selectsNothing, "selects-nothing", false)                   \
  RULE(Selection, unknownTargetPort, "unknown-target-port", false)            \
  RULE(Selection, budgetBlocksDrain, "budget-blocks-drain", false)            \
  RULE(Entry, missingScaleTarget, "missing-scale-target", false)              \
  RULE(Entry, duplicateObject, "duplicate-object", false)

namespace preroll::rules {

#define PREROLL_DECLARE(Subject, function, id, stalls) void function(const Subject&, const Context&, Findings&);
PREROLL_RULES(PREROLL_DECLARE)

namespace {

template <typename Subject>
using Checks = std::vector<void (*)(const Subject&, const Context&, Findings&)>;

/// The rules to run, by what they look at.
struct ActiveRules {
  Checks<Workload> forWorkload;
  Checks<Selection> forSelection;
  Checks<Entry> forEntry;

  explicit ActiveRules(const Run& run) {
    // A plan's outcome must not depend on which warnings the user wants to see.
    const auto add = [&](auto& checks, auto function, std::string_view id, bool stalls) {
      if ((stalls && !run.plans.empty()) || !run.isOn || run.isOn(id)) checks.push_back(function);
    };
#define PREROLL_ADD(Subject, function, id, stalls) add(for##Subject, function, id, stalls);
    PREROLL_RULES(PREROLL_ADD)
  }

  void check(const Entry& entry, const Context& context, Diagnostics& diagnostics) const {
    if (entry.rejected) return;
    Findings findings(*entry.object, diagnostics);
    if (entry.workload != nullptr && !entry.workload->custom) {
      for (const auto rule : forWorkload) rule(*entry.workload, context, findings);
    }
    if (entry.selection != nullptr) {
      for (const auto rule : forSelection) rule(*entry.selection, context, findings);
    }
    for (const auto rule : forEntry) rule(entry, context, findings);
  }
};

std::vector<Entry> entriesOfNewSide(const Run& run) {
  std::vector<Entry> entries = entriesFor(run.change.after);
  const auto entryOf = [&](const Object* object) -> Entry& {
    return entries.at(static_cast<std::size_t>(object - run.change.after.objects.data()));
  };
  for (const plan::Pair& pair : run.pairs) {
    if (pair.after != nullptr) entryOf(pair.after).rejected = pair.rejected;
  }
  for (plan::Plan& plan : run.plans) {
    if (plan.after != nullptr) entryOf(plan.after).plan = &plan;
  }
  return entries;
}

}  // namespace

void check(const Run& run, Diagnostics& diagnostics) {
  const Index index(run.change.after, entriesOfNewSide(run), run.options);
  const Changes changes(run.change.before, index, run.pairs, run.options);
  const Quotas quotas(index);
  const Context context{index, changes, quotas, run.options};
  const ActiveRules rules(run);

  const std::span<const Entry> entries = index.entries();
  std::vector<Diagnostics> found((entries.size() + objectsPerTask - 1) / objectsPerTask);
  parallelFor(found.size(), [&](std::size_t task) {
    const std::size_t end = std::min(entries.size(), (task + 1) * objectsPerTask);
    for (std::size_t at = task * objectsPerTask; at < end; ++at) rules.check(entries[at], context, found[task]);
  });
  for (Diagnostics& some : found) append(diagnostics, std::move(some));
}

}  // namespace preroll::rules
