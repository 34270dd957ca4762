#include "appliers/hook_needs.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "api/config_data.h"
#include "api/helm.h"
#include "appliers/helm/hook.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::appliers {
namespace {

/// An object without which a pod does not start.
struct Need {
  std::string_view kind;
  Field name;
};

/// An applier waits for these two kinds only.
Field awaitedPodOf(const Step& step) {
  if (!step.isHook || !step.isSent()) return {};
  const Object& hook = *step.after;
  return hook.is("batch", "Job") ? hook["spec"]["template"]["spec"] : hook.is("", "Pod") ? hook["spec"] : Field();
}

std::vector<Need> needsOf(const Field& pod) {
  std::vector<Need> needs = {
      {"ServiceAccount", pod[pod["serviceAccountName"] ? "serviceAccountName" : "serviceAccount"]}};
  if (needs.front().name.string() == "default") needs.clear();
  for (const api::ConfigReference& reference : api::configReferences(pod)) {
    if (!reference.optional) needs.push_back({reference.kind, reference.name});
  }
  for (const Field volume : pod["volumes"].items())
    needs.push_back({"PersistentVolumeClaim", volume["persistentVolumeClaim"]["claimName"]});
  return needs;
}

/// Helm takes the hooks of one weight by name, and then by kind. Argo CD applies a whole wave before it waits.
bool comesFirst(const Step& needed, const Step& hook) {
  const bool goesByName = hook.method->applier != ApplierName::argocd;
  const auto placeOf = [&](const Step& step) {
    return std::tuple(step.phase, step.weight, goesByName ? step.after->name : "");
  };
  return placeOf(needed) <= placeOf(hook);
}

/// Whether a hook that runs before the others runs again after them.
bool alsoRunsLate(const Step& step) {
  return listsAny(step.after->annotation(api::helmHookKey), {"post-install", "post-upgrade"});
}

bool isThereFor(const Step& needed, const Step& hook) {
  if (needed.exists) return true;
  if (!needed.isSent()) return false;
  const bool isGoneAgain =
      needed.isTransient && needed.phase < hook.phase && hook.method->applier != ApplierName::argocd;
  return comesFirst(needed, hook) && (!isGoneAgain || alsoRunsLate(needed));
}

}  // namespace

void checkHookNeeds(std::span<Step> steps, const Situation& situation) {
  if (std::ranges::none_of(steps, &Step::isHook)) return;
  std::multimap<std::tuple<std::string_view, std::string_view, std::string_view>, const Step*> byName;
  for (const Step& step : steps) {
    const Object* object = step.after;
    if (object != nullptr && object->group.empty())
      byName.emplace(std::tuple(object->kind, object->effectiveNamespace(), object->name), &step);
  }
  const Target& old = situation.change.before;
  for (Step& hook : steps) {
    const Field pod = awaitedPodOf(hook);
    if (!pod) continue;
    // Without an old side, only a first install is known to lack anything.
    if (!situation.hasOldSide && hook.method->applier != ApplierName::argocd &&
        !listsAny(hook.after->annotation(api::helmHookKey),
                  {hook.phase == api::Phase::before ? "pre-install" : "post-install"}))
      continue;
    for (const Need& need : needsOf(pod)) {
      const auto [first, last] = byName.equal_range({need.kind, hook.after->effectiveNamespace(), need.name.string()});
      if (first == last || (situation.hasOldSide && old.mayLack(need.kind))) continue;
      if (std::any_of(first, last, [&](const auto& needed) { return isThereFor(*needed.second, hook); })) continue;
      hook.objections.push_back(
          {RuleId::appliedTooLate, need.name,
           fmt::format("this hook needs {} {}, which is not there while it runs{}, so it never finishes", need.kind,
                       quote(need.name.string()), situation.hasOldSide ? "" : " for the first time"),
           fmt::format("make the {} a hook that runs before this one, or add it in an earlier change", need.kind),
           situation.hasOldSide});
    }
  }
}

}  // namespace preroll::appliers
