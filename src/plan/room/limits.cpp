#include "plan/room/limits.h"

#include <algorithm>

#include "admission/plugins/quota.h"
#include "model/pods.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {

using model::TemplateId;

Limits::Limits(const WorkloadState& current, const Site& site, Nodes nodes)
    : current_(current), entry_(site.entry), view_(site.view), pods_(site.pods), inUse_(current.templatesInUse()) {
  const bool daemonSet = current.spec.kind == WorkloadKind::daemonSet;
  if (pods_.mayRefuse(current.stored)) addRefusal();
  for (const TemplateId starting : nodes == Nodes::counted ? inUse_ : std::span<const TemplateId>()) {
    if (!daemonSet) addClaims(starting);
    addSeparation(starting);
  }
  // How many pods a DaemonSet has must be known, and not merely assumed.
  if (!daemonSet || nodes == Nodes::placed || view_.sizes().nodes) addQuotas();
}

void Limits::addClaims(TemplateId starting) {
  // Some storage does not enforce ReadWriteOnce, and a rollout that has room for a step may run on such storage. One
  // that cannot take any step is taken at its word.
  const model::Spec& spec = current_.spec;
  const bool mustSurge = spec.kind == WorkloadKind::deployment && spec.strategy == StrategyType::rollingUpdate &&
                         allowanceOf(spec).unavailable == 0;
  for (const cluster::ExclusiveClaim& claim :
       cluster::exclusiveClaimsOf(treeOf(starting)["spec"], entry_, view_, pods_.surroundings())) {
    if (!claim.onePod && !(mustSurge && starting == spec.podTemplate)) continue;
    model::Limit limit{starting, 1, std::vector<Count>(current_.templates.size()), 1};
    for (const TemplateId other : inUse_) {
      const bool excludes =
          claim.onePod || (other != starting && cluster::separationOf(treeOf(starting), treeOf(other)));
      limit.holds[other] = excludes && cluster::mountsClaim(treeOf(other)["spec"], claim.name.string()) ? 1 : 0;
    }
    limits_.push_back({.limit = std::move(limit), .kind = LimitKind::claim, .claim = claim});
  }
}

// There are never more zones than nodes, so running out of nodes is certain whatever the topology key.
void Limits::addSeparation(TemplateId starting) {
  const bool perNode = current_.spec.kind == WorkloadKind::daemonSet;
  const std::optional<Count> nodes = perNode ? 1 : cluster::nodesFor(treeOf(starting)["spec"], view_.sizes());
  if (!nodes) return;
  Reasoned added{{starting, 1, std::vector<Count>(current_.templates.size()), *nodes, perNode},
                 perNode ? LimitKind::daemonNode : LimitKind::nodes};
  for (const TemplateId other : inUse_) {
    const cluster::Separation separation = cluster::separationOf(treeOf(starting), treeOf(other));
    if (!separation ||
        (!perNode && other != starting && cluster::arePinnedApart(treeOf(starting)["spec"], treeOf(other)["spec"])))
      continue;
    added.limit.holds[other] = 1;
    added.separation = separation;
  }
  if (added.separation) limits_.push_back(std::move(added));
}

void Limits::addRefusal() {
  const TemplateId wanted = current_.spec.podTemplate;
  // Pods that a cluster has were admitted. The state also counts those that a ReplicaSet has failed to create.
  const auto failsToCreate = [](const Field& condition) { return condition["type"].string() == "ReplicaFailure"; };
  const bool isFailing = entry_.before != nullptr &&
                         std::ranges::any_of((*entry_.before->manifest)["status"]["conditions"].items(), failsToCreate);
  const Counts own = current_.state.totalsOf(wanted);
  if (((current_.isLive ? own.pods : own.available) >= current_.spec.replicas && !isFailing) || !treeOf(wanted)) return;
  Arena arena;
  const admission::Answer answer = pods_.submit(current_.stored, *treeOf(wanted).node(), arena);
  if (answer.refusal() == nullptr) return;
  limits_.push_back(
      {.limit = {.podTemplate = wanted, .need = 1, .step = model::Limit::Step::creation},
       .kind = LimitKind::admission,
       .refusal = fmt::format("the server refuses the new pods{}: {}", answer.caveat(), answer.refusal()->message)});
}

void Limits::addQuotas() {
  const std::span<const admission::QuotaLimit> quotas = pods_.limitsAt(entry_);
  if (quotas.empty() || entry_.superseded) return;
  // New workloads race each other for what is left, so only those that run already are sure to come first.
  const bool isNew = current_.state.revisions.empty() && entry_.before == nullptr;
  Arena arena;
  std::vector<Object> pods(current_.templates.size());
  for (const TemplateId id : inUse_)
    pods[id] = pods_.podOf(current_.stored, treeOf(id) ? *treeOf(id).node() : Node(), arena);
  for (const admission::QuotaLimit& quota : quotas) {
    const api::Quantity room = quota.hard - (isNew ? quota.usedByOld : quota.used - ownUse(quota, pods));
    std::vector<Count> holds(pods.size());
    for (const TemplateId id : inUse_) holds[id] = quota.chargeFor(pods[id]).milli();
    for (const TemplateId id : inUse_) {
      if (holds[id] == 0) continue;
      limits_.push_back({.limit = {.podTemplate = id,
                                   .need = holds[id],
                                   .holds = holds,
                                   .capacity = room.milli(),
                                   .step = model::Limit::Step::creation},
                         .kind = LimitKind::quota,
                         .quota = &quota,
                         .need = quota.chargeFor(pods[id])});
    }
  }
}

/// The part of what is in use that is the workload's own. `pods` has one of each template.
api::Quantity Limits::ownUse(const admission::QuotaLimit& quota, std::span<const Object> pods) const {
  const std::optional<api::Quantity> surplus = pods_.surplusOf(entry_, quota);
  if (current_.spec.kind != WorkloadKind::daemonSet || surplus)
    return surplus.value_or(api::Quantity()) +
           (entry_.workload != nullptr ? pods_.useOf(*entry_.workload, quota) : api::Quantity());
  api::Quantity own;
  for (const TemplateId id : inUse_) own = own + quota.chargeFor(pods[id]) * current_.state.totalsOf(id).pods;
  return std::min(own, quota.usedByOthers);
}

model::Constraints Limits::constraints(std::vector<TemplateId> failing) const {
  model::Constraints all{std::move(failing), {}};
  for (const Reasoned& one : limits_) all.limits.push_back(one.limit);
  return all;
}

model::Constraints Limits::ofSteadyState(TemplateId podTemplate) const {
  model::Constraints own;
  for (const Reasoned& one : limits_) {
    const bool isShared = one.kind == LimitKind::claim || one.kind == LimitKind::nodes;
    if (isShared && one.limit.podTemplate == podTemplate) own.limits.push_back(one.limit);
  }
  return own;
}

std::vector<const admission::QuotaLimit*> Limits::quotas() const {
  std::vector<const admission::QuotaLimit*> all;
  for (const Reasoned& one : limits_) {
    if (one.quota != nullptr && std::ranges::count(all, one.quota) == 0) all.push_back(one.quota);
  }
  return all;
}

model::Constraints Limits::withQuotasRaised(std::span<const Count> raises) const {
  const std::vector<const admission::QuotaLimit*> all = quotas();
  model::Constraints raised = constraints();
  for (std::size_t at = 0; at < limits_.size(); ++at) {
    if (limits_[at].quota == nullptr) continue;
    Count& capacity = raised.limits[at].capacity;
    const Count raise = raises[static_cast<std::size_t>(std::ranges::find(all, limits_[at].quota) - all.begin())];
    capacity = std::min(capacity, std::numeric_limits<Count>::max() - raise) + raise;
  }
  return raised;
}

model::Constraints Limits::withOneMoreNode() const {
  model::Constraints wider = constraints();
  for (std::size_t at = 0; at < limits_.size(); ++at) {
    // A count of nodes says nothing of zones, and a pod that is tied to one node has no use for another.
    const Field pod = treeOf(limits_[at].limit.podTemplate)["spec"];
    if (limits_[at].kind == LimitKind::nodes && limits_[at].separation.byNode() && !cluster::nodesFor(pod, {}))
      ++wider.limits[at].capacity;
  }
  return wider;
}

std::optional<Stall> Limits::stallIn(const model::State& state) const {
  const std::optional<std::size_t> index = blockingLimit(current_.spec, state, constraints());
  if (!index) return std::nullopt;
  return Stall{reasonFor(limits_[*index], state), limits_[*index].kind};
}

std::string Limits::reasonFor(const Reasoned& blocking, const model::State& state) const {
  const model::Limit& limit = blocking.limit;
  const Count started = state.totalsOf(limit.podTemplate).available;
  const bool isFirst = started == 0 && state.totals().available > 0;
  switch (blocking.kind) {
    case LimitKind::claim:
      return fmt::format("the new pod needs the {} that {} holds", blocking.claim.text(),
                         isFirst ? "an old one" : "another one");
    case LimitKind::nodes:
      return fmt::format("{}, {} {}", blocking.separation.text(), isFirst ? "and old pods hold the" : "on",
                         counted(limit.capacity, "node"));
    case LimitKind::daemonNode:
      return "the new pod cannot start: " + blocking.separation.textOnOneNode();
    case LimitKind::admission:
      return blocking.refusal;
    case LimitKind::scheduler:  // Only a Placement gives that.
    case LimitKind::quota:
      break;
  }
  const admission::QuotaLimit& quota = *blocking.quota;
  const auto amount = [&](Count milli) { return api::Quantity::fromMilli(milli, blocking.need.format()); };
  const api::Quantity used = amount(usageOf(limit, state)) + quota.hard - amount(limit.capacity);
  return fmt::format("{} ({})",
                     isFirst ? quota.excess("first", used + blocking.need)
                             : fmt::format("{} has no room for new pod {}", quota.owner(), started + 1),
                     admission::exceededQuota(*quota.quota, quota.field, blocking.need, used));
}

}  // namespace preroll::plan
