#include "rules/index/quotas.h"

#include <algorithm>

#include "rules/index/pod_spec.h"

namespace preroll::rules {
namespace {

using api::Quantity;

struct Resource {
  std::string_view quotaKey;
  std::string_view alias;
  std::string_view section;  ///< In a container's `resources`; empty for the count of pods.
  std::string_view name;
};

constexpr std::array<Resource, std::tuple_size_v<Usage>> resources = {{
    {"pods", "count/pods", {}, {}},
    {"requests.cpu", "cpu", "requests", "cpu"},
    {"requests.memory", "memory", "requests", "memory"},
    {"requests.ephemeral-storage", "ephemeral-storage", "requests", "ephemeral-storage"},
    {"limits.cpu", {}, "limits", "cpu"},
    {"limits.memory", {}, "limits", "memory"},
    {"limits.ephemeral-storage", {}, "limits", "ephemeral-storage"},
}};

Quantity containerAmount(const Field& container, const Resource& resource) {
  const Field stated = container["resources"][resource.section][resource.name];
  // A pod's missing request is copied from its limit.
  return Quantity::of(stated ? stated : container["resources"]["limits"][resource.name]).value_or(Quantity());
}

Quantity podAmount(const Field& pod, const Resource& resource) {
  if (resource.section.empty()) return Quantity::fromMilli(1000, Quantity::Format::decimal);
  if (const auto whole = Quantity::of(pod["resources"][resource.section][resource.name])) return *whole;
  Quantity running;
  Quantity startUpPeak;
  for (const Field container : pod["initContainers"].items()) {
    const Quantity withSidecars = containerAmount(container, resource) + running;
    startUpPeak = std::max(startUpPeak, withSidecars);
    if (isSidecar(container)) running = withSidecars;
  }
  for (const Field container : pod["containers"].items()) running = containerAmount(container, resource) + running;
  return std::max(running, startUpPeak);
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
