#include "rules/index/quotas.h"

#include "plan/spec.h"

namespace preroll::rules {
namespace {

using api::Quantity;

struct Resource {
  std::string_view quotaKey;
  std::string_view alias;
  plan::Count (*milliOf)(const Field& pod, std::string_view name);  ///< Null for the count of pods.
  std::string_view name;
};

constexpr std::array<Resource, std::tuple_size_v<Usage>> resources = {{
    {"pods", "count/pods", nullptr, {}},
    {"requests.cpu", "cpu", plan::milliRequestOf, "cpu"},
    {"requests.memory", "memory", plan::milliRequestOf, "memory"},
    {"requests.ephemeral-storage", "ephemeral-storage", plan::milliRequestOf, "ephemeral-storage"},
    {"limits.cpu", {}, plan::milliLimitOf, "cpu"},
    {"limits.memory", {}, plan::milliLimitOf, "memory"},
    {"limits.ephemeral-storage", {}, plan::milliLimitOf, "ephemeral-storage"},
}};

Quantity podAmount(const Field& pod, const Resource& resource) {
  if (resource.milliOf == nullptr) return Quantity::fromMilli(1000, Quantity::Format::decimal);
  return Quantity::fromMilli(resource.milliOf(pod, resource.name),
                             resource.name == "cpu" ? Quantity::Format::decimal : Quantity::Format::binary);
}

void tighten(QuotaRoom& room, const Object& quota) {
  for (const Field limit : quota["spec"]["hard"].members()) {
    const auto hard = Quantity::of(limit);
    for (std::size_t at = 0; hard && at < resources.size(); ++at) {
      if (limit.key() != resources[at].quotaKey && (limit.key() != resources[at].alias || limit.key().empty()))
        continue;
      Limit& tightest = room.limits[at];
      if (tightest.quota == nullptr || *hard < tightest.hard) tightest = {&quota, limit, *hard};
    }
  }
}

}  // namespace

Usage usageOf(const Field& pod) {
  Usage usage;
  for (std::size_t at = 0; at < resources.size(); ++at) usage[at] = podAmount(pod, resources[at]);
  return usage;
}

Quotas::Quotas(const Index& index) {
  for (const Entry& entry : index.entries()) {
    const Object& quota = *entry.object;
    if (!quota.is("", "ResourceQuota") || entry.rejected || entry.superseded) continue;
    if (!quota["spec"]["scopes"].items().empty() || quota["spec"]["scopeSelector"]) continue;
    const Hash folder = entry.place.within(Reach::folder);
    tighten(byFolder_[folder], quota);
    std::optional<Hash>& only = onlyFolder_.try_emplace(entry.place.ns, folder).first->second;
    if (only != folder) only.reset();
  }
  if (byFolder_.empty()) return;

  // A quota in another folder is weighed against each folder on its own, as they may be alternatives.
  for (const Workload& workload : index.workloads()) {
    if (workload.superseded) continue;
    const Hash folder = workload.place.within(Reach::folder);
    if (!byFolder_.contains(folder)) {
      const auto only = onlyFolder_.find(workload.place.ns);
      // Objects without a namespace in unrelated folders need not share one.
      if (only == onlyFolder_.end() || !only->second || workload.object->ns.empty()) continue;
      byFolder_.emplace(folder, QuotaRoom{byFolder_.at(*only->second).limits, {}});
    }
    if (!workload.kind || workload.kind == plan::WorkloadKind::daemonSet) continue;
    Usage& used = byFolder_.at(folder).used;
    const Usage pod = usageOf(workload.pod());
    for (std::size_t at = 0; at < used.size(); ++at) used[at] = pod[at] * workload.replicas + used[at];
  }
}

const QuotaRoom* Quotas::at(const Place& place) const {
  const auto found = byFolder_.find(place.within(Reach::folder));
  return found != byFolder_.end() ? &found->second : nullptr;
}

}  // namespace preroll::rules
