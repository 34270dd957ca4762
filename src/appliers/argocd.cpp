// Argo CD: kubectl's client-side apply, unless sync options say otherwise, in phases and waves. It prunes only if its
// Application says so.

#include <algorithm>

#include "api/helm.h"
#include "api/stored.h"
#include "appliers/applier.h"
#include "appliers/helm/hook.h"
#include "appliers/ignored_fields.h"
#include "appliers/request/merge.h"

namespace preroll::appliers {
namespace {

constexpr std::string_view argoHookKey = "argocd.argoproj.io/hook";
constexpr std::string_view argoDeletePolicyKey = "argocd.argoproj.io/hook-delete-policy";
constexpr std::string_view syncWaveKey = "argocd.argoproj.io/sync-wave";

bool hasOption(const Object& object, std::string_view option) {
  return listsAny(object.annotation(syncOptionsKey), {option});
}

bool isArgoHook(const Object& object) { return object.annotation(argoHookKey) || api::isHelmHook(object); }

/// Helm's annotation counts only on an object that lacks Argo CD's own. Nothing for a hook that no sync runs.
std::optional<api::Phase> phaseOf(const Object& hook) {
  const Field events = hook.annotation(hook.annotation(argoHookKey) ? argoHookKey : api::helmHookKey);
  if (listsAny(events, {"PreSync", "pre-install", "pre-upgrade"})) return api::Phase::before;
  if (listsAny(events, {"Sync"})) return api::Phase::main;
  if (listsAny(events, {"PostSync", "post-install", "post-upgrade"})) return api::Phase::after;
  return std::nullopt;
}

bool isDeletedOnSuccess(const Object& hook) {
  return listsAny(hook.annotation(argoDeletePolicyKey), {"HookSucceeded"}) ||
         listsAny(hook.annotation(api::helmDeletePolicyKey), {"hook-succeeded"});
}

bool isDeletedFirst(const Object& hook) {
  const Field own = hook.annotation(argoDeletePolicyKey);
  const Field helms = hook.annotation(api::helmDeletePolicyKey);
  return (!own && !helms) || listsAny(own, {"BeforeHookCreation"}) || listsAny(helms, {"before-hook-creation"});
}

bool isPrunedByArgo(const Object& old, const Situation& situation) {
  const Delivery* delivery = situation.delivery();
  const Target& target = situation.change.after;
  if (delivery == nullptr) return false;
  if (target.isGone) {
    return target.isDeleted && !old.isCustomResourceDefinition() && !hasOption(old, "Delete=false") &&
           !hasOption(old, "Delete=confirm") && old.annotation(api::helmResourcePolicyKey).string() != "keep";
  }
  return delivery->prunes && (delivery->allowsEmpty || !target.objects.empty()) && !isArgoHook(old) &&
         !hasOption(old, "Prune=false") && !hasOption(old, "Prune=confirm");
}

/// A sync starts only if something other than a hook is out of date, and then takes in every object.
bool startsSync(const Step& step, const Situation& situation) {
  if (isArgoHook(step.object())) return false;
  const Delivery* delivery = situation.delivery();
  if (step.after == nullptr) return delivery == nullptr || delivery->prunes;
  if (step.before == nullptr) return true;
  Arena arena;
  const Object wanted = delivery != nullptr
                            ? withOldValues(*step.after, *step.before, ignoredFieldsOf(*step.after, *delivery), arena)
                            : *step.after;
  return api::isLive(*step.before) ? !isWithin(*wanted.root, *step.before->root)
                                   : !sameValue(*step.before->root, *wanted.root);
}

constexpr Method argocdClientSide{.applier = ApplierName::argocd,
                                  .mode = api::ApplyMode::clientSide,
                                  .fieldManager = "argocd-controller",
                                  .refusesUnknownFields = false,
                                  .keepsLastApplied = true};
constexpr Method argocdServerSide{.applier = ApplierName::argocd,
                                  .mode = api::ApplyMode::serverSide,
                                  .fieldManager = "argocd-controller",
                                  .forcesConflicts = true};
constexpr Method argocdReplacing{.applier = ApplierName::argocd,
                                 .mode = api::ApplyMode::clientSide,
                                 .fieldManager = "argocd-controller",
                                 .refusesUnknownFields = false};

void followOptions(Step& step, const Delivery* delivery) {
  const Object& object = *step.after;
  const bool forces = hasOption(object, "Force=true") || (delivery != nullptr && delivery->forces);
  if (step.method == &argocdReplacing) {
    // Argo CD updates these two in place, to spare what they hold.
    const bool holdsOthers = object.is("", "Namespace") || object.isCustomResourceDefinition();
    step.operation = forces && !holdsOthers ? Operation::recreate : Operation::replace;
  } else if (forces && step.method == &argocdClientSide) {
    step.operation = Operation::force;
  } else if (forces) {
    step.objections.push_back({RuleId::conflictingFields, object.annotation(syncOptionsKey),
                               "Argo CD cannot combine Force=true with a server-side apply",
                               "add Replace=true to have the object made anew, or drop Force=true"});
  }
  if (step.operation == Operation::replace && step.exists && object.is("batch", "Job") && !object["spec"]["selector"] &&
      !isArgoHook(object)) {
    step.objections.push_back({RuleId::immutableField, object.annotation(syncOptionsKey),
                               "Replace=true drops the selector that the server gave this Job, and that cannot change",
                               "add Force=true, so that the Job is deleted and made anew"});
  }
}

void runHook(Step& step) {
  const Object& hook = *step.after;
  const std::optional<api::Phase> phase = phaseOf(hook);
  step.isHook = step.generatesName = true;
  step.phase = phase.value_or(api::Phase::after);
  step.isTransient = isDeletedOnSuccess(hook);
  if (!phase) {
    step.operation = Operation::skip;
  } else if (isDeletedFirst(hook)) {
    step.operation = Operation::recreate;
  }
}

}  // namespace

bool addressesArgocd(const Object& object) {
  const Field annotations = object["metadata"]["annotations"];
  return annotations[argoHookKey] || annotations[syncOptionsKey] || annotations[syncWaveKey];
}

void decideAsArgocd(std::span<Step* const> steps, const Situation& situation) {
  const bool syncs =
      std::ranges::any_of(situation.steps, [&](const Step& step) { return startsSync(step, situation); });
  const Delivery* delivery = situation.delivery();
  const bool isServerSide = situation.change.current().applier.serverSide.value_or(false);
  for (Step* step : steps) {
    const Object& object = step->object();
    const bool asksServerSide =
        hasOption(object, "ServerSideApply=true") || (isServerSide && !hasOption(object, "ServerSideApply=false"));
    const bool replaces = hasOption(object, "Replace=true") || (delivery != nullptr && delivery->replaces);
    step->method = replaces ? &argocdReplacing : asksServerSide ? &argocdServerSide : &argocdClientSide;
    if (step->before != nullptr && isArgoHook(*step->before) && !api::isLive(*step->before))
      step->exists = step->exists && phaseOf(*step->before) && !isDeletedOnSuccess(*step->before);
    if (step->after == nullptr) {
      step->operation = !step->exists                       ? Operation::skip
                        : isPrunedByArgo(object, situation) ? Operation::prune
                                                            : Operation::orphan;
      continue;
    }
    const Field wave = object.annotation(syncWaveKey);
    step->weight = weightIn(wave ? wave : object.annotation(api::helmWeightKey));
    if (syncs) followOptions(*step, delivery);
    if (isArgoHook(object)) runHook(*step);
    if (delivery == nullptr) continue;
    // Without a sync, what differs only in ignored fields stays as it is too.
    if (delivery->respectsIgnored || (!syncs && step->exists && !sameValue(*step->before->root, *object.root)))
      step->ignored = ignoredFieldsOf(object, *delivery);
  }
}

}  // namespace preroll::appliers
