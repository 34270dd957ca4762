#include "rules/rules.h"

#include <algorithm>

#include "rules/index/changes.h"
#include "rules/index/quotas.h"
#include "rules/rule.h"
#include "support/parallel.h"

// Every rule: what it looks at, its function, its id, and whether it may mark a plan as stalled.
#define PREROLL_RULES(RULE)                                                       \
  RULE(Workload, exclusiveVolume, RuleId::exclusiveVolume, true)                  \
  RULE(Workload, tooFewNodes, RuleId::tooFewNodes, true)                          \
  RULE(Workload, daemonSurgeConflict, RuleId::daemonSurgeConflict, true)          \
  RULE(Workload, quotaBlocksRollout, RuleId::quotaBlocksRollout, true)            \
  RULE(Workload, startupExceedsDeadline, RuleId::startupExceedsDeadline, false)   \
  RULE(Workload, rolloutDowntime, RuleId::rolloutDowntime, false)                 \
  RULE(Workload, rolloutBreaksBudget, RuleId::rolloutBreaksBudget, false)         \
  RULE(Workload, noReadinessProbe, RuleId::noReadinessProbe, false)               \
  RULE(Workload, serviceLosesPods, RuleId::serviceLosesPods, false)               \
  RULE(Workload, replicasUnderAutoscaler, RuleId::replicasUnderAutoscaler, false) \
  RULE(Workload, replicasReset, RuleId::replicasReset, false)                     \
  RULE(Workload, renamedWorkload, RuleId::renamedWorkload, false)                 \
  RULE(Workload, oldVersionScalesUp, RuleId::oldVersionScalesUp, false)           \
  RULE(Workload, staleConfig, RuleId::staleConfig, false)                         \
  RULE(Workload, rollsNothing, RuleId::rollsNothing, false)                       \
  RULE(Workload, noRollbackHistory, RuleId::noRollbackHistory, false)             \
  RULE(Workload, unpinnedImage, RuleId::unpinnedImage, false)                     \
  RULE(Workload, duplicateEnvName, RuleId::duplicateEnvName, false)               \
  RULE(Workload, overlappingSelectors, RuleId::overlappingSelectors, false)       \
  RULE(Workload, unknownProbePort, RuleId::unknownProbePort, false)               \
  RULE(Workload, missingConfigKey, RuleId::missingConfigKey, false)               \
  RULE(Selection, selectsNothing, RuleId::selectsNothing, false)                  \
  RULE(Selection, unknownTargetPort, RuleId::unknownTargetPort, false)            \
  RULE(Selection, budgetBlocksDrain, RuleId::budgetBlocksDrain, false)            \
  RULE(Entry, missingScaleTarget, RuleId::missingScaleTarget, false)              \
  RULE(Entry, duplicateObject, RuleId::duplicateObject, false)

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

  ActiveRules() {
    const auto add = [&](auto& checks, auto function, RuleId, bool) { checks.push_back(function); };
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
  const ActiveRules rules;

  const std::span<const Entry> entries = index.entries();
  std::vector<Diagnostics> found((entries.size() + objectsPerTask - 1) / objectsPerTask);
  parallelFor(found.size(), [&](std::size_t task) {
    const std::size_t end = std::min(entries.size(), (task + 1) * objectsPerTask);
    for (std::size_t at = task * objectsPerTask; at < end; ++at) rules.check(entries[at], context, found[task]);
  });
  for (Diagnostics& some : found) append(diagnostics, std::move(some));
}

}  // namespace preroll::rules
