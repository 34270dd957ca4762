#include "cluster/quotas.h"

#include "api/pod.h"
#include "cluster/view.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cluster {
namespace {

using api::Quantity;

struct Resource {
  std::string_view quotaKey;
  std::string_view alias;
  Count (*milliOf)(const Field& pod, std::string_view name);  ///< Null for the count of pods.
  std::string_view name;
};

constexpr std::array<Resource, std::tuple_size_v<Usage>> resources = {{
    {"pods", "count/pods", nullptr, {}},
    {"requests.cpu", "cpu", api::milliRequestOf, "cpu"},
    {"requests.memory", "memory", api::milliRequestOf, "memory"},
    {"requests.ephemeral-storage", "ephemeral-storage", api::milliRequestOf, "ephemeral-storage"},
    {"limits.cpu", {}, api::milliLimitOf, "cpu"},
    {"limits.memory", {}, api::milliLimitOf, "memory"},
    {"limits.ephemeral-storage", {}, api::milliLimitOf, "ephemeral-storage"},
}};

Quantity::Format formatOf(const Resource& resource) {
  return resource.milliOf == nullptr || resource.name == "cpu" ? Quantity::Format::decimal : Quantity::Format::binary;
}

Quantity podAmount(const Field& pod, const Resource& resource) {
  return Quantity::fromMilli(resource.milliOf != nullptr ? resource.milliOf(pod, resource.name) : 1000,
                             formatOf(resource));
}

void tighten(QuotaRoom& room, const Entry& quota) {
  for (const Field limit : (*quota.object)["spec"]["hard"].members()) {
    const auto hard = Quantity::of(limit);
    for (std::size_t at = 0; hard && at < resources.size(); ++at) {
      if (limit.key() != resources[at].quotaKey && (limit.key() != resources[at].alias || limit.key().empty()))
        continue;
      QuotaLimit& tightest = room.limits[at];
      if (tightest.quota == nullptr || *hard < tightest.hard)
        tightest = {&quota, limit, *hard, formatOf(resources[at])};
    }
  }
}

}  // namespace

std::string QuotaLimit::owner() const { return "ResourceQuota " + quote(quota->object->name); }

std::string QuotaLimit::excess(std::string_view which, const Quantity& needed) const {
  return fmt::format("the {} new pod takes {} to {}, over the {} that {} allows", which, field.key(),
                     needed.canonical(), hard.canonical(), owner());
}

Usage usageOf(const Field& pod) {
  Usage usage;
  for (std::size_t at = 0; at < resources.size(); ++at) usage[at] = podAmount(pod, resources[at]);
  return usage;
}

Usage usageOf(const Workload& workload) {
  // How many pods a Job or a DaemonSet has is not known.
  if (!workload.kind || workload.kind == WorkloadKind::daemonSet || workload.superseded) return {};
  Usage usage = usageOf(workload.pod());
  for (Quantity& amount : usage) amount = amount * workload.replicas;
  return usage;
}

void Quotas::index(std::span<const Entry> entries, std::span<const Workload> workloads) {
  for (const Entry& entry : entries) {
    const Object& quota = *entry.object;
    if (!quota.is("", "ResourceQuota") || entry.rejected || entry.superseded) continue;
    if (!quota["spec"]["scopes"].items().empty() || quota["spec"]["scopeSelector"]) continue;
    const Hash folder = entry.place.within(Reach::folder);
    tighten(byFolder_[folder], entry);
    std::optional<Hash>& only = onlyFolder_.try_emplace(entry.place.ns, folder).first->second;
    if (only != folder) only.reset();
  }
  if (byFolder_.empty()) return;

  // A quota in another folder is weighed against each folder on its own, as they may be alternatives.
  for (const Workload& workload : workloads) {
    if (workload.superseded) continue;
    const Hash folder = workload.place.within(Reach::folder);
    if (!byFolder_.contains(folder)) {
      const auto only = onlyFolder_.find(workload.place.ns);
      // Objects without a namespace in unrelated folders need not share one.
      if (only == onlyFolder_.end() || !only->second || workload.object->ns.empty()) continue;
      byFolder_.emplace(folder, QuotaRoom{byFolder_.at(*only->second).limits, {}, {}});
    }
    QuotaRoom& room = byFolder_.at(folder);
    const Usage own = usageOf(workload);
    for (std::size_t at = 0; at < own.size(); ++at) {
      room.used[at] = own[at] + room.used[at];
      if (workload.entry->before != nullptr) room.usedByOld[at] = own[at] + room.usedByOld[at];
    }
  }
}

const QuotaRoom* Quotas::at(const Place& place) const {
  const auto found = byFolder_.find(place.within(Reach::folder));
  return found != byFolder_.end() ? &found->second : nullptr;
}

}  // namespace preroll::cluster
