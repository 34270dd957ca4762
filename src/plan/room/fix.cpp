#include "plan/room/fix.h"

#include <algorithm>
#include <map>

#include "api/pod.h"
#include "api/selector.h"
#include "cluster/nodes/node_filters.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

/// The least value in the range for which `works` holds, given that it holds for all greater ones. Small values are
/// tried first, since the answer mostly is one.
template <typename Works>
std::optional<Count> leastThat(Count least, Count most, const Works& works) {
  if (least > most) return std::nullopt;
  if (works(least)) return least;
  if (least == most || !works(most)) return std::nullopt;
  while (most - least > 1) {
    const Count middle = least + (most - least) / 2;
    (works(middle) ? most : least) = middle;
  }
  return most;
}

bool completesByCount(const model::Spec& spec, const Room& room, const model::Constraints& constraints) {
  return outcomeOf(spec, runPodByPod(spec, room.current().state, constraints, model::Order::stated).state) !=
         Outcome::stalled;
}

class Fixer {
 public:
  explicit Fixer(const Room& room)
      : room_(room),
        spec_(room.current().spec),
        allowance_(allowanceOf(spec_)),
        constraints_(room.limits().constraints()) {}

  std::optional<Fix> byWorkload() {
    if (spec_.strategy != StrategyType::rollingUpdate || spec_.kind == WorkloadKind::statefulSet)
      return byRevisionLabel();
    if (spec_.kind == WorkloadKind::daemonSet) return withoutSurge();
    if (auto fix = byRevisionLabel()) return fix;
    const auto surge = leastThat(allowance_.surge + 1, spec_.replicas,
                                 [&](Count pods) { return completes(with(pods, allowance_.unavailable)); });
    if (surge) return fixOf(fmt::format("set maxSurge to {}", *surge), with(*surge, allowance_.unavailable));
    const auto down = leastThat(allowance_.unavailable + 1, spec_.replicas,
                                [&](Count pods) { return completes(with(allowance_.surge, pods)); });
    std::optional<Fix> unavailable =
        down ? std::optional(fixOf(fmt::format("set maxUnavailable to {}", *down), with(allowance_.surge, *down)))
             : std::nullopt;
    if (down == 1) return unavailable;
    const std::optional<Fix> noSurge = withoutSurge();
    return noSurge ? noSurge : unavailable;
  }

  /// Each key of a quota gets the least that it needs while the others have no limit.
  std::optional<Fix> byQuota() const {
    constexpr Count unlimited = std::numeric_limits<Count>::max() / 2;
    const Limits& limits = room_.limits();
    const std::vector<const admission::QuotaLimit*> quotas = limits.quotas();
    std::vector<Count> raises(quotas.size());
    std::vector<std::string> parts;
    for (std::size_t at = 0; at < quotas.size(); ++at) {
      std::vector<Count> trial(quotas.size(), unlimited);
      const auto raise = leastThat(0, unlimited, [&](Count milli) {
        trial[at] = milli;
        return completesByCount(spec_, room_, limits.withQuotasRaised(trial));
      });
      if (!raise) return std::nullopt;
      raises[at] = *raise;
      const admission::QuotaLimit& quota = *quotas[at];
      if (*raise > 0)
        parts.push_back(fmt::format("{} of {} to {}", quota.field.key(), quota.owner(),
                                    (quota.hard + api::Quantity::fromMilli(*raise, quota.hard.format())).canonical()));
    }
    if (parts.empty() || !completes(room_, spec_, limits.withQuotasRaised(raises))) return std::nullopt;
    return fixOf("raise " + listed(parts), spec_);
  }

  std::optional<Fix> byNode() const {
    if (spec_.kind == WorkloadKind::daemonSet) return std::nullopt;
    if (room_.placement() == nullptr)
      return completes(room_, spec_, room_.limits().withOneMoreNode()) ? std::optional(fixOf("add a node", spec_))
                                                                       : std::nullopt;
    for (const model::NodeId node : nodesToCopy()) {
      const Room larger(room_.given(), room_.site(), {.copiedNode = node});
      if (completes(larger, spec_, larger.limits().constraints()))
        return fixOf(fmt::format("add a node like {}", room_.site().nodes()->nodes()[node]->name), spec_);
    }
    return std::nullopt;
  }

 private:
  static bool completes(const Room& room, const model::Spec& spec, const model::Constraints& constraints) {
    return completesByCount(spec, room, constraints) &&
           (room.placement() == nullptr || room.placement()->alwaysCompletes(spec, constraints));
  }
  bool completes(const model::Spec& spec) const { return completes(room_, spec, constraints_); }

  model::Spec with(Count surge, Count unavailable) const {
    model::Spec spec = spec_;
    spec.maxSurge = {surge};
    spec.maxUnavailable = {unavailable};
    return spec;
  }

  Fix fixOf(std::string edit, const model::Spec& spec) const {
    return {std::move(edit), model::forecast(spec, room_.current().state).bounds.minAvailable};
  }

  std::optional<Fix> withoutSurge() const {
    const model::Spec spec = with(0, std::max<Count>(1, allowance_.unavailable));
    if (allowance_.surge == 0 || !completes(spec)) return std::nullopt;
    return fixOf(allowance_.unavailable == 0 ? "set maxSurge to 0 and maxUnavailable to 1" : "set maxSurge to 0", spec);
  }

  /// Lets spread constraints or anti-affinity count only the pods of their own revision.
  std::optional<Fix> byRevisionLabel() {
    const WorkloadState& given = room_.given();
    if (room_.placement() == nullptr || spec_.kind == WorkloadKind::replicaSet ||
        given.state.totalsOf(spec_.podTemplate).pods > 0)
      return std::nullopt;
    const std::string_view label = api::revisionLabelOf(given.stored.kind);
    const Node key = stringNode(label, arena_);
    const auto confine = [&](Draft& term) {
      if (api::selects(term["labelSelector"], given.podTemplate()["metadata"]["labels"]))
        term.extend("matchLabelKeys", {&key, 1});
    };
    for (const bool isSpread : {true, false}) {
      Draft pod(given.podTemplate()["spec"], arena_);
      if (isSpread) {
        if (!pod["topologySpreadConstraints"]) continue;
        pod.editItems("topologySpreadConstraints", confine);
      } else {
        if (!pod["affinity"]["podAntiAffinity"][api::requiredTerms]) continue;
        pod.edit("affinity", [&](Draft& affinity) {
          affinity.edit("podAntiAffinity", [&](Draft& terms) { terms.editItems(api::requiredTerms, confine); });
        });
      }
      WorkloadState edited = given;
      edited.templates[spec_.podTemplate].tree =
          *withRoot(given.stored, withValue(given.podTemplate(), {"spec"}, pod.finish(), arena_), arena_).root;
      const Room room(edited, room_.site());
      if (completes(room, spec_, room.limits().constraints()))
        return fixOf(fmt::format("add matchLabelKeys: [{}] to its {}", label,
                                 isSpread ? "topologySpreadConstraints" : "anti-affinity"),
                     spec_);
    }
    return std::nullopt;
  }

  /// Of the nodes that the pod may use, the largest in each of the first few zones.
  std::vector<model::NodeId> nodesToCopy() const {
    constexpr std::size_t mostTried = 4;
    const WorkloadNodes& nodes = room_.placement()->nodes();
    const auto sizeOf = [&](model::NodeId node) {
      const Object& object = nodes.neighbours().nodes[node];
      return std::pair(cluster::allocatableOf(object, "cpu"), cluster::allocatableOf(object, "memory"));
    };
    std::map<std::string_view, model::NodeId> byZone;
    for (model::NodeId node = 0; node < nodes.model().count(); ++node) {
      if (nodes.model().needs[spec_.podTemplate].byNode[node] < model::Filter::ports) continue;
      const std::string_view zone = nodes.neighbours().nodes[node]["metadata"]["labels"][cluster::zoneLabel].string();
      model::NodeId& largest = byZone.try_emplace(zone, node).first->second;
      if (sizeOf(node) > sizeOf(largest)) largest = node;
    }
    std::vector<model::NodeId> chosen;
    for (const auto& [zone, node] : byZone) {
      if (chosen.size() < mostTried) chosen.push_back(node);
    }
    return chosen;
  }

  const Room& room_;
  const model::Spec spec_;
  const model::Allowance allowance_;
  const model::Constraints constraints_;
  Arena arena_;
};

}  // namespace

std::optional<Fix> smallestFix(const Room& room, const Stall& stall) {
  if (!stall.limit || stall.limit == LimitKind::admission) return std::nullopt;
  Fixer fixer(room);
  std::optional<Fix> own = fixer.byWorkload();
  if (own && (own->minAvailable > 0 || room.current().state.totals().available == 0)) return own;
  const std::optional<Fix> other = stall.limit == LimitKind::quota ? fixer.byQuota() : fixer.byNode();
  return other ? other : own;
}

}  // namespace preroll::plan
