#include "admission/pods.h"

#include "admission/controllers.h"
#include "admission/plugins/quota.h"
#include "admission/quota_use.h"
#include "api/kinds.h"
#include "api/pod.h"
#include "support/format.h"
#include "support/parallel.h"
#include "support/text.h"
#include "validate/server_rules.h"

namespace preroll::admission {
namespace {

using api::Quantity;

/// How many pods a Job or a DaemonSet has is not known.
bool isCounted(const cluster::Workload& workload) {
  return workload.kind && workload.kind != cluster::WorkloadKind::daemonSet && !workload.superseded;
}

/// Adds what was said of another request of the same controller. Its warnings reach nobody, and repeat those about
/// the workload.
void addRefusals(Answer other, std::string_view what, Answer& answer) {
  for (Objection& objection : other.objections) {
    if (objection.severity == Severity::warning || objection.rule == RuleId::mayBeMutated) continue;
    if (objection.severity == Severity::error) {
      // The same policy often judges a pod and its owner alike.
      if (answer.refusal() != nullptr) continue;
      objection.message = fmt::format("for its {}, {}", what, objection.message);
      answer.mutator = other.mutator;
    }
    answer.objections.push_back(std::move(objection));
  }
}

void addDeferredRefusal(const Object& workload, const api::Server& server, Answer& answer) {
  Diagnostics found;
  Findings findings(workload, found);
  validate::checkDeferredPodRules(server, findings);
  const auto error = std::ranges::find(found, Severity::error, &Diagnostic::severity);
  if (error == found.end()) return;
  const Field field = *fieldAt(*workload.root, error->field).nearest();
  answer.objections.insert(answer.objections.begin(), {error->rule, field, error->message, error->help});
}

}  // namespace

Quantity QuotaLimit::chargeFor(const Object& pod) const {
  return isInScope(*quota, pod) ? chargeOf(pod, "pods", field.key()) : Quantity();
}

std::string QuotaLimit::owner() const { return "ResourceQuota " + quote(quota->name); }

std::string QuotaLimit::excess(std::string_view which, const Quantity& needed) const {
  return fmt::format("the {} new pod takes {} to {}, over the {} that {} allows", which, field.key(),
                     needed.canonical(), hard.canonical(), owner());
}

Pods::Pods(const Admitter& admitter, const cluster::View* before, const cluster::View& after)
    : admitter_(admitter), before_(before), after_(after) {
  const std::span<const cluster::Workload> workloads = after.workloads();
  if (std::ranges::none_of(workloads, [&](const cluster::Workload& one) { return mayRefuse(*one.object); })) return;
  answers_.resize(workloads.size());
  arenas_.resize(workloads.size() / cluster::objectsPerTask + 1);
  const auto judgeOne = [&](std::size_t index) {
    const cluster::Workload& workload = workloads[index];
    const bool hasController = workload.custom ? workload.object->isArgoRollout() : workload.object->kind != "Pod";
    if (hasController && mayRefuse(*workload.object))
      answers_[index] = judge(workload, arenas_[index / cluster::objectsPerTask]);
  };
  parallelFor(workloads.size(), judgeOne, cluster::objectsPerTask);
  if (admitter.isIdle()) return;

  for (const cluster::Workload& workload : workloads) {
    if (!workload.kind || workload.superseded) continue;
    const auto [limits, isNew] = limits_.try_emplace(workload.place.within(cluster::Reach::folder));
    if (isNew && !admitter.factsFor(*workload.object).quotas.empty())
      indexPodsIn(workload.object->effectiveNamespace());
    if (isNew) limits->second = limitsFor(*workload.object);
    for (QuotaLimit& limit : limits->second) {
      const Quantity own = useOf(workload, limit);
      limit.used = own + limit.used;
      if (workload.entry->before != nullptr) limit.usedByOld = own + limit.usedByOld;
    }
  }
}

bool Pods::mayRefuse(const Object& workload) const {
  return !admitter_.isIdle() || validate::defersPodRules(workload, admitter_.server());
}

std::vector<QuotaLimit> Pods::limitsFor(const Object& workload) const {
  std::vector<QuotaLimit> limits;
  for (const Object* quota : admitter_.factsFor(workload).quotas) {
    for (const Field hard : (*quota)["spec"]["hard"].members()) {
      if (!Quantity::of(hard)) continue;
      QuotaLimit& limit = limits.emplace_back(QuotaLimit{quota, hard, *Quantity::of(hard)});
      // What the cluster reports includes this target's pods. Without an old side, they are taken to run as they are.
      Quantity others = reportedUse(*quota, hard.key(), admitter_.surroundings());
      for (const cluster::Workload& own : others > Quantity() ? (before_ != nullptr ? *before_ : after_).workloads()
                                                              : std::span<const cluster::Workload>()) {
        if (own.object->effectiveNamespace() != workload.effectiveNamespace() ||
            own.entry->handling.fate == api::Fate::orphaned)
          continue;
        const Quantity assumed = formerUse(own, limit);
        others = others - std::min(assumed, useInCluster(*own.object, limit).value_or(assumed));
      }
      limit.used = limit.usedByOthers = limit.usedByOld = std::max(others, Quantity());
    }
  }
  return limits;
}

void Pods::indexPodsIn(std::string_view ns) {
  const auto [owned, isNew] = podsInCluster_.try_emplace(ns);
  if (!isNew) return;
  for (const Object* pod : surroundings().inCluster(api::kinds::pods, api::Shelf(ns))) {
    const Field controller = api::controllerOf(*pod);
    if (!controller || api::isOver(*pod)) continue;
    auto& pods = owned->second[api::workloadBehind({controller["kind"].string(), controller["name"].string()})];
    // Only the latest file that has any of a workload's pods counts.
    if (!pods.empty() && pods.front()->source != pod->source) pods.clear();
    pods.push_back(pod);
  }
}

std::optional<Quantity> Pods::useInCluster(const Object& workload, const QuotaLimit& limit) const {
  const auto owned = podsInCluster_.find(workload.effectiveNamespace());
  // A snapshot does not keep all that a scope goes by.
  const Field spec = (*limit.quota)["spec"];
  if (owned == podsInCluster_.end() || spec["scopes"] || spec["scopeSelector"]) return std::nullopt;
  const auto pods = owned->second.find({workload.kind, workload.name});
  if (pods == owned->second.end()) return std::nullopt;
  Quantity use;
  for (const Object* pod : pods->second) use = use + limit.chargeFor(*pod);
  return use;
}

std::optional<Quantity> Pods::surplusOf(const cluster::Entry& entry, const QuotaLimit& limit) const {
  const cluster::Entry* old = before_ != nullptr ? entry.before : &entry;
  const auto use = old != nullptr && old->workload != nullptr ? useInCluster(*old->object, limit) : std::nullopt;
  if (!use) return std::nullopt;
  return std::clamp(*use - formerUse(*old->workload, limit), Quantity(), limit.usedByOthers);
}

Quantity Pods::formerUse(const cluster::Workload& old, const QuotaLimit& limit) const {
  if (before_ == nullptr) return useOf(old, limit);
  if (!isCounted(old)) return {};
  std::optional<Quantity> running;
  std::vector<const Object*> owners = before_->owners().ownedBy(*old.object, "ReplicaSet");
  owners.push_back(old.object);
  for (const Object* owner : owners) {
    for (const Object* pod : before_->owners().ownedBy(*owner, "Pod"))
      running = running.value_or(Quantity()) + limit.chargeFor(*pod);
  }
  if (running) return *running;
  Arena arena;
  const std::int64_t replicas = std::max(old.replicas, cluster::countOf((*old.object)["status"]["replicas"]));
  return limit.chargeFor(podOf(*old.object, *old.podTemplate, arena)) * replicas;
}

Answer Pods::submit(const Object& workload, const Node& podTemplate, Arena& arena) const {
  Answer answer = admitter_.answer(podRequest(workload, podTemplate, admitter_.server(), arena), arena);
  if (const auto owner = ownerRequest(workload, admitter_.server(), arena))
    addRefusals(admitter_.answer(*owner, arena), owner->object.kind, answer);
  if (validate::defersPodRules(workload, admitter_.server())) addDeferredRefusal(workload, admitter_.server(), answer);
  return answer;
}

Answer Pods::judge(const cluster::Workload& workload, Arena& arena) const {
  const Object& object = *workload.object;
  Answer answer = submit(object, *workload.podTemplate, arena);
  if (!isCounted(workload) && answer.refusal() == nullptr) {
    checkFitsAlone(admitter_.factsFor(object).quotas, answer);
    if (answer.refusal() != nullptr) answer.objections.back().field = workload.pod()["containers"];
  }
  // The claims of a StatefulSet that runs are there already.
  for (const Node& claim :
       workload.entry->before == nullptr ? workload.spec()["volumeClaimTemplates"].items() : std::span<const Node>())
    addRefusals(admitter_.answer(claimRequest(object, claim, admitter_.server(), arena), arena), "claim", answer);
  return answer;
}

Object Pods::podOf(const Object& workload, const Node& podTemplate, Arena& arena) const {
  return admitter_.completed(podRequest(workload, podTemplate, admitter_.server(), arena).object, arena);
}

const Answer* Pods::answerFor(const cluster::Workload& workload) const {
  if (answers_.empty()) return nullptr;
  const std::optional<Answer>& answer =
      answers_[static_cast<std::size_t>(workload.entry->workload - after_.workloads().data())];
  return answer ? &*answer : nullptr;
}

std::span<const QuotaLimit> Pods::limitsAt(const cluster::Entry& entry) const {
  const auto found = limits_.find(entry.place.within(cluster::Reach::folder));
  return found != limits_.end() ? found->second : std::span<const QuotaLimit>();
}

Quantity Pods::useOf(const cluster::Workload& workload, const QuotaLimit& limit) const {
  return isCounted(workload) ? limit.chargeFor(answerFor(workload)->admitted) * workload.replicas : Quantity();
}

}  // namespace preroll::admission
