#include "appliers/order.h"

#include <map>

#include "api/kinds.h"
#include "api/known_cluster.h"
#include "api/schema.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::appliers {
namespace {

bool isKubectl(const Step& step) {
  return step.method->applier == ApplierName::kubectl || step.method->applier == ApplierName::kubectlServerSide;
}

/// kubectl goes by the order of the files. Within a phase or a wave, the others take these kinds first, except that
/// Helm has no place for a RuntimeClass and so takes it last.
bool comesTooLate(const Step& needed, const Step& user, const Target& target) {
  if (needed.method->applier != user.method->applier) return false;
  if (isKubectl(user))
    return needed.after > user.after && !user.after->source->isBesideKustomization &&
           (!target.isLoose() || needed.after->source->folder() == user.after->source->folder());
  const auto order = std::pair(needed.phase, needed.weight) <=> std::pair(user.phase, user.weight);
  return order > 0 ||
         (order == 0 && needed.after->kind == "RuntimeClass" && user.after->kind == "Pod" && target.isRelease());
}

/// A controller tries again until what its pods need is there. That helps unless the applier waits for it.
Field podThatCannotWait(const Step& step) {
  const Object& object = *step.after;
  if (object.is("", "Pod")) return object["spec"];
  const bool isAwaited = step.isHook || step.method->applier == ApplierName::argocd;
  return isAwaited && (object.isWorkload() || object.is("batch", "Job")) ? object["spec"]["template"]["spec"] : Field();
}

class Order {
 public:
  Order(std::span<const Step> steps, const Situation& situation) : target_(situation.change.after) {
    for (const Step& step : steps) {
      if (!step.isSent() || step.exists) continue;
      const api::GroupKind kind = api::GroupKind::of(*step.after);
      if (kind == api::kinds::namespaces || kind == api::kinds::serviceAccounts ||
          kind == api::kinds::priorityClasses || kind == api::kinds::runtimeClasses)
        created_.try_emplace({kind.kind, api::Shelf::of(*step.after), step.after->name}, &step);
    }
    if (created_.empty()) return;
    const auto isThere = [&](std::string_view ns) { created_.erase({"Namespace", api::Shelf(ns), ns}); };
    for (const std::string_view ns : {"default", "kube-system"}) isThere(ns);
    for (const Object& old : situation.change.before.objects) isThere(old.ns);
    if (target_.isRelease()) isThere(target_.release->ns);
    if (target_.delivery) isThere(target_.delivery->createdNamespace);
  }

  void check(Step& step) {
    if (created_.empty() || !step.isSent()) return;
    const Object& object = *step.after;
    if (!object.ns.empty()) need(step, api::kinds::namespaces, object.ns, object.ns, "");
    if (!podThatCannotWait(step)) return;
    const auto needNamed = [&](api::GroupKind kind, std::string_view ns, std::string_view key) {
      need(step, kind, ns, podThatCannotWait(step)[key].string(), key);
    };
    if (!step.isHook) needNamed(api::kinds::serviceAccounts, object.ns, "serviceAccountName");
    needNamed(api::kinds::priorityClasses, "", "priorityClassName");
    needNamed(api::kinds::runtimeClasses, "", "runtimeClassName");
  }

 private:
  /// `key` is the pod's field that names it.
  void need(Step& user, api::GroupKind kind, std::string_view shelf, std::string_view name, std::string_view key) {
    const auto found = created_.find({kind.kind, api::Shelf(shelf), name});
    if (found == created_.end() || name == "default" || !comesTooLate(*found->second, user, target_) ||
        api::isClusterScoped(*user.after))
      return;
    const Object& needed = *found->second->after;
    created_.erase(found);
    const auto& known = target_.around;
    if (known && std::ranges::count(known->find(kind, api::Shelf(shelf)), name, &Object::name) > 0) return;
    const bool isCertain = known && known->hasAll(kind, needed.kind == "ServiceAccount" ? shelf : "") &&
                           api::findKind(*user.after) != nullptr;
    user.objections.push_back({RuleId::appliedTooLate,
                               key.empty() ? (*user.after)["metadata"]["namespace"] : podThatCannotWait(user)[key],
                               fmt::format("{} {} is made only after this object, which needs it, so the apply fails{}",
                                           kind.kind, quote(name), isCertain ? "" : " where that is not there yet"),
                               isKubectl(user) ? "put it first: kubectl takes files in the order of their names"
                                               : "give it an earlier wave or hook, or add it in an earlier change",
                               isCertain});
  }

  const Target& target_;
  std::map<std::tuple<std::string_view, api::Shelf, std::string_view>, const Step*> created_;
};

}  // namespace

void checkOrder(std::span<Step> steps, const Situation& situation) {
  Order order(steps, situation);
  for (Step& step : steps) order.check(step);
}

}  // namespace preroll::appliers
