#include "rules/rules.h"

#include <algorithm>

#include "rules/changes.h"
#include "rules/rule.h"
#include "support/parallel.h"

namespace preroll::rules {

template <typename Subject>
using Check = void(const Subject&, const Context&, Warnings&);

// Every rule, by what it looks at.
Check<Workload> exclusiveVolume, tooFewNodes, daemonSurgeConflict, quotaBlocksRollout, startupExceedsDeadline,
    rolloutDowntime, rolloutBreaksBudget, noReadinessProbe, serviceLosesPods, replicasUnderAutoscaler, replicasReset,
    renamedWorkload, oldVersionScalesUp, staleConfig, rollsNothing, noRollbackHistory, unpinnedImage, duplicateEnvName,
    overlappingSelectors, unknownProbePort, missingConfigKey, rollsEveryUpgrade, podsRefused;
Check<Workload> podsUnschedulable, spreadCountsOldPods, nameTooLong, versionInImmutableField;
Check<Workload> rootUserRefused, wrongUnit, preStopOutlastsGrace, misnamedServiceAccount, autoscalerWithoutRequest;
Check<Selection> selectsNothing, unknownTargetPort, budgetBlocksDrain, overlappingBudgets, uncountableBudget;
Check<Entry> missingScaleTarget, duplicateObject, competingAutoscalers, volumeRefused, unknownBackendPort,
    removedWhileUsed, unlinkedGeneratedName, deletesData, serviceMadeAnew;

namespace {

constexpr Check<Workload>* workloadChecks[] = {exclusiveVolume,
                                               tooFewNodes,
                                               daemonSurgeConflict,
                                               quotaBlocksRollout,
                                               startupExceedsDeadline,
                                               rolloutDowntime,
                                               rolloutBreaksBudget,
                                               noReadinessProbe,
                                               replicasUnderAutoscaler,
                                               replicasReset,
                                               renamedWorkload,
                                               oldVersionScalesUp,
                                               staleConfig,
                                               rollsNothing,
                                               noRollbackHistory,
                                               unpinnedImage,
                                               duplicateEnvName,
                                               overlappingSelectors,
                                               unknownProbePort,
                                               missingConfigKey,
                                               rollsEveryUpgrade,
                                               podsUnschedulable,
                                               spreadCountsOldPods,
                                               nameTooLong,
                                               versionInImmutableField};
/// These also look at an Argo Rollout.
constexpr Check<Workload>* podChecks[] = {
    serviceLosesPods,        podsRefused, rootUserRefused, wrongUnit, preStopOutlastsGrace, misnamedServiceAccount,
    autoscalerWithoutRequest};
constexpr Check<Selection>* selectionChecks[] = {selectsNothing, unknownTargetPort, budgetBlocksDrain,
                                                 overlappingBudgets, uncountableBudget};
constexpr Check<Entry>* entryChecks[] = {missingScaleTarget, duplicateObject,  competingAutoscalers, volumeRefused,
                                         unknownBackendPort, removedWhileUsed, unlinkedGeneratedName};
/// These also look at the objects of the old side that are gone.
constexpr Check<Entry>* lossChecks[] = {deletesData, serviceMadeAnew};

void checkEntry(const Entry& entry, const plan::Plan* plan, const Context& context, Diagnostics& diagnostics) {
  if (entry.rejected) return;
  Warnings warnings(entry, diagnostics);
  if (entry.workload != nullptr && (!entry.workload->custom || entry.manifest->isArgoRollout())) {
    const Workload workload(*entry.workload, entry.workload->custom ? nullptr : plan, context.options.server);
    for (const auto rule : podChecks) rule(workload, context, warnings);
    if (!workload.custom) {
      for (const auto rule : workloadChecks) rule(workload, context, warnings);
    }
  }
  if (entry.selection != nullptr) {
    for (const auto rule : selectionChecks) rule(*entry.selection, context, warnings);
  }
  for (const auto rule : entryChecks) rule(entry, context, warnings);
  for (const auto rule : lossChecks) rule(entry, context, warnings);
}

}  // namespace

void check(const cluster::View& before, const cluster::View& after, const admission::Pods& pods,
           std::span<const plan::Plan* const> plans, const plan::Options& options, Diagnostics& diagnostics) {
  using cluster::objectsPerTask;
  const Changes changes(before, after);
  const Names names(after);
  const Context context{after, pods, changes, names, options};
  const std::span<const Entry> entries = after.entries();
  std::vector<Diagnostics> found((entries.size() + objectsPerTask - 1) / objectsPerTask);
  parallelFor(found.size(), [&](std::size_t task) {
    const std::size_t end = std::min(entries.size(), (task + 1) * objectsPerTask);
    for (std::size_t at = task * objectsPerTask; at < end; ++at) {
      if (entries[at].workload != nullptr) entries[at].prefetch();
      const std::size_t known = found[task].size();
      checkEntry(entries[at], plans[at], context, found[task]);
      setApplier(std::span(found[task]).subspan(known), entries[at].handling.applier);
    }
  });
  for (Diagnostics& some : found) append(diagnostics, std::move(some));

  for (const Entry& gone : before.entries()) {
    if (gone.handling.fate != api::Fate::deleted) continue;
    const std::size_t known = diagnostics.size();
    Warnings warnings(gone, diagnostics);
    for (const auto rule : lossChecks) rule(gone, context, warnings);
    setApplier(std::span(diagnostics).subspan(known), gone.handling.applier);
  }
}

}  // namespace preroll::rules
