#include "appliers/helm/release.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "api/definitions.h"
#include "api/helm.h"
#include "api/known_cluster.h"
#include "api/stored.h"
#include "appliers/helm/hook.h"
#include "appliers/request/managed_fields.h"
#include "appliers/request/merge.h"
#include "manifest/identity.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::appliers {
namespace {

/// Without an old side, it may be either.
enum class Action { install, upgrade, either };

bool isKept(const Object& object) { return object.annotation(api::helmResourcePolicyKey).string() == "keep"; }

/// Helm never deletes a CRD that is a hook.
bool hasDeletePolicy(const Object& hook, std::string_view policy) {
  const Field policies = hook.annotation(api::helmDeletePolicyKey);
  if (hook.isCustomResourceDefinition()) return false;
  return policies.node() != nullptr ? listsAny(policies, {policy}) : policy == "before-hook-creation";
}

/// Whether a hook of the old side is sure to be in the cluster, where the release may never have been upgraded.
bool outlastsItsRun(const Object& hook) {
  return api::isLive(hook) || (listsAny(hook.annotation(api::helmHookKey), {"pre-install", "post-install"}) &&
                               !hasDeletePolicy(hook, "hook-succeeded") && !hook["spec"]["ttlSecondsAfterFinished"]);
}

/// The name of the release that an object says it belongs to; empty if none does.
std::string_view owningRelease(const Object& object) {
  const bool isLabelled = object["metadata"]["labels"]["app.kubernetes.io/managed-by"].string() == "Helm";
  return isLabelled ? object.annotation(api::releaseNameKey).string() : std::string_view();
}

bool belongsTo(const Object& object, const Release* release) {
  const std::string_view owner = owningRelease(object);
  if (release == nullptr) return !owner.empty();
  return owner == release->name && object.annotation(api::releaseNamespaceKey).string() == release->ns;
}

/// Whether Flux uninstalls the old release, because the HelmRelease now stands for another.
bool isReinstalled(const TargetChange& change) {
  const auto nameOf = [](const Target& side) {
    return side.delivery ? std::string_view(side.delivery->installation) : "";
  };
  return !nameOf(change.before).empty() && !nameOf(change.after).empty() &&
         nameOf(change.before) != nameOf(change.after);
}

Action actionOf(const TargetChange& change) {
  if (isReinstalled(change)) return Action::install;
  if (change.before.release && change.after.release && !change.after.release->continues(*change.before.release))
    return Action::install;
  const auto isOwn = [&](const Object& old) { return !api::isLive(old) || belongsTo(old, change.after.release.get()); };
  return change.before.release || std::ranges::any_of(change.before.objects, isOwn) ? Action::upgrade : Action::install;
}

class ReleaseSteps {
 public:
  ReleaseSteps(std::span<Step* const> steps, const Situation& situation)
      : steps_(steps),
        situation_(situation),
        release_(situation.change.after.release.get()),
        action_(situation.hasOldSide ? actionOf(situation.change) : Action::either),
        delivery_(situation.delivery()),
        isReinstalled_(isReinstalled(situation.change)) {
    if (const Release* was = situation.change.before.release.get()) {
      for (const Object& object : was->recorded) recorded_.emplace(Identity::of(object), &object);
    }
    if (const auto& around = situation.change.after.around) {
      for (const Object* object : around->wholeObjects()) around_.emplace(Identity::of(*object), object);
    }
  }

  void decide() {
    for (Step* step : steps_) decide(*step);
    checkCustomResources();
    if (release_ != nullptr && situation_.change.before.isOutsideRelease && !takesOwnership()) warnOfAdoption();
  }

 private:
  /// Null unless a HelmRelease defines the release.
  const HelmAction* settings() const {
    return delivery_ == nullptr ? nullptr : action_ == Action::install ? &delivery_->install : &delivery_->upgrade;
  }
  bool takesOwnership() const { return settings() != nullptr && settings()->takesOwnership; }

  void decide(Step& step) const {
    if (const auto found = recorded_.find(Identity::of(step.object())); found != recorded_.end())
      step.recorded = found->second;
    if (step.exists && api::isHelmHook(*step.before)) step.exists = outlastsItsRun(*step.before);
    if (step.after == nullptr) return remove(step);
    if (step.after->inCrdsFolder) return installOnce(step);
    if (api::isHelmHook(*step.after)) return runHook(step);
    if (isReinstalled_ && isMember(step) && !isKept(*step.before)) {
      step.operation = Operation::recreate;
    } else if (delivery_ != nullptr && delivery_->forces && step.method->mode == api::ApplyMode::clientSide) {
      step.operation = Operation::replace;
    }
    if (takesOwnership()) return;
    if (const Object* stranger = strangerInTheWay(step); stranger != nullptr && !belongsTo(*stranger, release_))
      refuseAdoption(step, *stranger);
  }

  /// The object of that name that is in the cluster and not among the release's manifests; null if there is none.
  const Object* strangerInTheWay(const Step& step) const {
    if (step.exists) return isMember(step) ? nullptr : step.before;
    const auto there = around_.find(Identity::of(*step.after));
    return there != around_.end() && api::isLive(*there->second) ? there->second : nullptr;
  }

  /// Whether the old object is among the release's own manifests, which Helm updates and deletes.
  bool isMember(const Step& step) const {
    const Object* old = step.before;
    if (old == nullptr || api::isHelmHook(*old) || old->inCrdsFolder) return false;
    return api::isLive(*old) ? step.recorded != nullptr || belongsTo(*old, release_)
                             : action_ == Action::upgrade || isReinstalled_;
  }

  void remove(Step& step) const {
    const Target& target = situation_.change.after;
    const bool isDeleted = isMember(step) && !isKept(*step.before) && (!target.isGone || target.isDeleted);
    step.operation = isDeleted ? Operation::prune : step.exists ? Operation::orphan : Operation::skip;
  }

  void installOnce(Step& step) const {
    if (isMember(step) && !isKept(*step.before)) {
      step.operation = Operation::prune;
      return;
    }
    const CrdPolicy policy = settings() != nullptr ? settings()->crds : CrdPolicy::skip;
    if (policy == CrdPolicy::createReplace || (policy == CrdPolicy::create && !step.exists)) return;
    const bool installs = delivery_ == nullptr || delivery_->install.crds != CrdPolicy::skip;
    if (!step.exists && action_ != Action::upgrade && installs) return;
    step.operation = Operation::skip;
    if (!installs) return;
    if (step.exists ? isSameDefinition(*step.after, *step.before) : situation_.change.before.mayLack(step.after->kind))
      return;
    step.objections.push_back(
        {RuleId::ignoredChange, (*step.after)["metadata"]["name"],
         step.exists ? "Helm never upgrades a chart's crds/, so the cluster keeps the old definition"
                     : "Helm applies a chart's crds/ only at its first install, so this upgrade does not create it",
         delivery_ != nullptr ? "set upgrade.crds to CreateReplace in the HelmRelease"
                              : "apply it before the upgrade, with kubectl apply --server-side"});
  }

  static bool isSameDefinition(const Object& wanted, const Object& old) {
    if (!api::isLive(old)) return sameValue(*wanted.root, *old.root);
    Arena arena;
    return isWithin(api::asStored(wanted, {}, arena)["spec"], api::asStored(old, {}, arena)["spec"]);
  }

  void runHook(Step& step) const {
    const Object& hook = *step.after;
    const auto runsAt = [&](std::string_view install, std::string_view upgrade) {
      const Field events = settings() == nullptr || settings()->runsHooks ? hook.annotation(api::helmHookKey) : Field();
      return (action_ != Action::upgrade && listsAny(events, {install})) ||
             (action_ != Action::install && listsAny(events, {upgrade}));
    };
    const bool isEarly = runsAt("pre-install", "pre-upgrade");
    const bool isLate = runsAt("post-install", "post-upgrade");
    const bool isCleared = hasDeletePolicy(hook, "before-hook-creation");
    step.isHook = true;
    step.phase = isEarly ? api::Phase::before : api::Phase::after;
    step.weight = weightIn(hook.annotation(api::helmWeightKey));
    step.isTransient = hasDeletePolicy(hook, "hook-succeeded");
    // Helm cannot look for an earlier object without a name, and a server-side apply needs one too.
    step.generatesName = !isCleared && step.method->mode == api::ApplyMode::clientSide;

    // What leaves the manifests is deleted after the early hooks have run, also if it has become one of them.
    const bool isPruned = isMember(step) && !isKept(*step.before) && !isKept(hook);
    if (isPruned && !isLate) {
      step.operation = Operation::prune;
    } else if (!isEarly && !isLate) {
      step.operation = Operation::skip;
    } else if (isCleared || isPruned) {
      step.operation = Operation::recreate;
    } else if (step.exists && step.method->mode == api::ApplyMode::clientSide) {
      step.operation = Operation::recreate;
      step.objections.push_back(
          {RuleId::alreadyExists, hook.annotation(api::helmDeletePolicyKey),
           "this hook's object is still there from an earlier run, and Helm cannot create it again",
           hook.isCustomResourceDefinition() ? "move the CRD to crds/, or take the hook annotation off it"
                                             : "add before-hook-creation to its hook-delete-policy"});
    }
  }

  void refuseAdoption(Step& step, const Object& old) const {
    Objection objection{RuleId::notOwned, (*step.after)["metadata"]["name"]};
    objection.help = fmt::format(
        "give the existing object the label app.kubernetes.io/managed-by=Helm and the annotations {} and {}, "
        "or pass --take-ownership to helm",
        api::releaseNameKey, api::releaseNamespaceKey);
    std::string why = "no release owns it";
    if (!api::isLive(old)) {
      why = old.inCrdsFolder ? "it came from crds/, which no release owns"
            : api::isHelmHook(old)
                ? "it was made by a hook, which no release owns"
                : ownedBy(situation_.change.before.release->name, situation_.change.before.release->ns);
    } else if (!owningRelease(old).empty()) {
      why = ownedBy(owningRelease(old), old.annotation(api::releaseNamespaceKey).string());
      if (!release_->isNamed) {
        objection.isCertain = false;
        objection.help = "if that is this chart's release, name it with --release and --namespace";
      }
    } else if (action_ == Action::install) {
      objection.isCertain = !isManagedBy(old, "argocd-controller");
      objection.help += "; if Helm does not apply this chart, say what does with --applier";
    }
    objection.message = fmt::format("Helm refuses to take this object over: it exists already, and {}", why);
    step.objections.push_back(std::move(objection));
  }

  /// Whoever moves manifests into a chart may have prepared for it, so this is said once.
  void warnOfAdoption() const {
    const auto first =
        std::ranges::find_if(steps_, [](const Step* step) { return step->exists && step->isSent() && !step->isHook; });
    if (first == steps_.end()) return;
    (*first)->objections.push_back(
        {RuleId::notOwned, (*(*first)->after)["metadata"]["name"],
         "this object was applied without Helm so far, and Helm refuses to take such objects over",
         "pass --take-ownership to helm this once", false});
  }

  static std::string ownedBy(std::string_view name, std::string_view ns) {
    return fmt::format("the release {} in namespace {} owns it", quote(name), quote(ns));
  }

  /// Helm looks up the kind of every manifest before it applies any of them.
  void checkCustomResources() const {
    std::map<api::GroupKind, const Step*> definitions;
    for (const Step* step : steps_) {
      if (step->after != nullptr && step->after->isCustomResourceDefinition())
        definitions.emplace(api::GroupKind::definedBy(*step->after), step);
    }
    for (Step* step : steps_) {
      const auto found = step->isSent() ? definitions.find(api::GroupKind::of(*step->after)) : definitions.end();
      if (found == definitions.end() || isServedInTime(*step, *found->second)) continue;
      const Object& resource = *step->after;
      step->objections.push_back(
          {RuleId::appliedTooLate, resource["kind"],
           fmt::format("Helm needs the cluster to serve {} {} before {}, and only this chart's own CRD would add it",
                       resource.apiVersion, resource.kind,
                       action_ == Action::upgrade ? "the upgrade starts" : "a first install"),
           action_ == Action::upgrade ? "apply the CRD first, and then pass it to preroll with --schema"
                                      : "move the CRD to the chart's crds/",
           // Under a root, another target may have brought the CRD.
           action_ != Action::either && delivery_ == nullptr});
    }
  }

  bool isServedInTime(const Step& resource, const Step& definition) const {
    const Object& object = *resource.after;
    const auto serves = [&](const Object& crd) { return isAmong(object.version(), api::servedVersions(crd)); };
    // A version that the new CRD does not serve either has an error of its own.
    if (!serves(*definition.after) || (definition.exists && serves(*definition.before))) return true;
    if (situation_.givenSchemas.defines(object.group, object.kind)) return true;
    if (situation_.change.before.mayLack(definition.after->kind) || around_.contains(Identity::of(*definition.after)))
      return true;
    // A hook's kind is looked up only when it runs.
    return definition.isSent() &&
           (definition.after->inCrdsFolder || (resource.isHook && resource.phase >= definition.phase));
  }

  std::span<Step* const> steps_;
  const Situation& situation_;
  const Release* release_;
  Action action_;
  const Delivery* delivery_;
  bool isReinstalled_;
  std::unordered_map<Identity, const Object*, Identity::Hash> recorded_;
  std::unordered_map<Identity, const Object*, Identity::Hash> around_;
};

}  // namespace

void decideForRelease(std::span<Step* const> steps, const Situation& situation) {
  ReleaseSteps(steps, situation).decide();
}

const Object* definitionInForce(const Object* definition, const TargetChange& change) {
  if (!definition->inCrdsFolder || !change.after.applier.installsReleases()) return definition;
  if (change.after.delivery && change.after.delivery->upgrade.crds == CrdPolicy::createReplace) return definition;
  const auto old = std::ranges::find(change.before.objects, definition->nameHash, &Object::nameHash);
  return old != change.before.objects.end() ? &*old : definition;
}

}  // namespace preroll::appliers
