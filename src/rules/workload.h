#pragma once

#include "cluster/view.h"
#include "plan/options.h"

namespace preroll::rules {

/// A workload, with the rollout that the rules judge: the planned one if there is one, or else any that may come.
struct Workload : cluster::Workload {
  /// `plan` is null in `lint`, and for a kind without one.
  Workload(const cluster::Workload& workload, const plan::Plan* planned, const api::Server& server);

  const plan::Plan* plan;
  plan::Strategy strategy{plan::StrategyType::none};

  Field strategyField() const;
  /// What to change for fewer pods to be down at once.
  Field unavailabilityField() const;

  bool isDeployment() const { return kind == plan::WorkloadKind::deployment; }
  bool isRolling() const { return strategy.type == plan::StrategyType::rollingUpdate && replicas > 0; }
  /// Whether no old pod goes until a new one is available.
  bool mustSurge() const { return isDeployment() && isRolling() && strategy.maxUnavailable == 0; }
  /// Whether the change under review gives running pods a new template.
  bool rollsNow() const {
    return plan != nullptr && plan->change.kind == plan::ChangeKind::rollout && plan->change.replicasBefore > 0;
  }
  /// Whether the plan has put its pods on the cluster's nodes, so that no rule need guess what happens there.
  bool isPlaced() const {
    return plan != nullptr && plan->assumptions.cluster &&
           (rollsNow() || plan->forecast.stall || plan->forecast.mayStall);
  }
  /// The template of the pods that a rollout replaces: the old side's, or else this one.
  Field oldTemplate() const;
  /// How many pods a rollout may have down at once.
  std::int64_t takenDown() const;
  /// The first Service through which clients reach its ready pods; null if there is none.
  const cluster::Entry* frontService() const;
  /// The plan's stall, if that kind of limit causes it; otherwise null.
  const plan::Stall* stallBy(plan::LimitKind limit) const;
};

}  // namespace preroll::rules
