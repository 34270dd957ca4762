#pragma once

#include <array>
#include <optional>
#include <unordered_map>

#include "api/quantity.h"
#include "rules/index/index.h"

namespace preroll::rules {

/// Amounts of what a quota can limit: pods, then requests and limits of cpu, memory and ephemeral storage.
using Usage = std::array<api::Quantity, 7>;

/// What a quota charges for one pod, at least: a LimitRange or an injected container may add to it.
Usage usageOf(const Field& pod);

/// The tightest limit on one resource.
struct Limit {
  const Object* quota = nullptr;
  Field field;
  api::Quantity hard;
};

/// The ResourceQuotas of one namespace, and what its workloads use at rest.
struct QuotaRoom {
  std::array<Limit, std::tuple_size_v<Usage>> limits;
  Usage used;
};

class Quotas {
 public:
  explicit Quotas(const Index& index);

  /// Null if no quota covers all pods at that place.
  const QuotaRoom* at(const Place& place) const;

 private:
  std::unordered_map<Hash, QuotaRoom> byFolder_;
  std::unordered_map<Hash, std::optional<Hash>> onlyFolder_;  ///< By namespace; nothing if many folders have quotas.
};

}  // namespace preroll::rules
