#pragma once

#include <array>
#include <optional>
#include <span>
#include <unordered_map>

#include "api/quantity.h"
#include "cluster/workload.h"

namespace preroll::cluster {

/// Amounts of what a quota can limit: pods, then requests and limits of cpu, memory and ephemeral storage.
using Usage = std::array<api::Quantity, 7>;

/// What a quota charges for one pod, at least: a LimitRange or an injected container may add to it.
Usage usageOf(const Field& pod);

/// The tightest limit on one resource.
struct QuotaLimit {
  const Entry* quota = nullptr;
  Field field;
  api::Quantity hard;
  api::Quantity::Format format = api::Quantity::Format::decimal;  ///< How amounts of the resource are written.

  /// `ResourceQuota "team"`.
  std::string owner() const;
  /// "the first new pod takes requests.cpu to 1500m, over the 1200m that ResourceQuota "team" allows".
  std::string excess(std::string_view which, const api::Quantity& needed) const;
};

/// What the workload adds to `used` below.
Usage usageOf(const Workload& workload);

/// The ResourceQuotas of one namespace, and what its workloads use at rest.
struct QuotaRoom {
  std::array<QuotaLimit, std::tuple_size_v<Usage>> limits;
  Usage used;
  Usage usedByOld;  ///< The part of that which comes from workloads that are not new.
};

class Quotas {
 public:
  void index(std::span<const Entry> entries, std::span<const Workload> workloads);

  /// Null if no quota covers all pods at that place.
  const QuotaRoom* at(const Place& place) const;

 private:
  std::unordered_map<Hash, QuotaRoom> byFolder_;
  std::unordered_map<Hash, std::optional<Hash>> onlyFolder_;  ///< By namespace; nothing if many folders have quotas.
};

}  // namespace preroll::cluster
