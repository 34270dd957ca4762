#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "manifest/object.h"
#include "plan/plan.h"
#include "rules/index/hash.h"

namespace preroll::plan {
struct Options;
}

namespace preroll::rules {

/// How many objects a thread takes at a time.
inline constexpr std::size_t objectsPerTask = 512;

struct PodGroup;
struct Selection;

/// Anything that makes pods: the four kinds that are planned, and also Pods, Jobs and custom resources with a template.
struct Workload {
  const Object* object = nullptr;
  Place place;
  std::optional<plan::WorkloadKind> kind;  ///< Only for the kinds that are planned.
  bool custom = false;
  bool superseded = false;  ///< A later definition replaces it, so it is only checked on its own.
  const Node* podTemplate = nullptr;

  std::int64_t replicas = 0;  ///< Nodes, for a DaemonSet. 0 where the input does not tell.
  plan::Strategy strategy{plan::StrategyType::none};
  plan::Plan* plan = nullptr;

  const Object* autoscaler = nullptr;
  const PodGroup* selected = nullptr;   ///< What its own selector selects.
  std::vector<const Object*> services;  ///< The first few that select its pods.
  const Selection* budget = nullptr;    ///< Of the budgets that select its pods, the one that allows least.

  Field spec() const { return (*object)["spec"]; }
  Field pod() const { return Field(*podTemplate)["spec"]; }
  Field podMetadata() const { return Field(*podTemplate)["metadata"]; }
  Field labels() const { return podMetadata()["labels"]; }
  Field strategyField() const;
  /// What to change for fewer pods to be down at once.
  Field unavailabilityField() const;

  bool isDeployment() const { return kind == plan::WorkloadKind::deployment; }
  bool isRolling() const { return strategy.type == plan::StrategyType::rollingUpdate && replicas > 0; }
  /// Whether no old pod goes until a new one is available.
  bool mustSurge() const { return isDeployment() && isRolling() && strategy.maxUnavailable == 0; }
  /// Whether the change under review gives running pods a new template.
  bool rollsNow() const { return plan != nullptr && plan->change == plan::Change::rollout && plan->replicasBefore > 0; }
  /// The template of the pods that a rollout replaces: the old side's, or else this one.
  Field oldTemplate() const;
  /// How many pods a rollout may have down at once.
  std::int64_t takenDown() const;
};

/// The pod template of an object that makes pods, or the Pod itself; otherwise null.
const Node* podTemplateOf(const Object& object);

/// The fewest replicas that a HorizontalPodAutoscaler or a KEDA ScaledObject keeps while there is work.
std::int64_t minReplicasOf(const Object& autoscaler);

/// Fills in `replicas` and `strategy`: from the plan of a rollout, or else from the manifest.
void resolveNumbers(Workload& workload, const plan::Options& options);

}  // namespace preroll::rules
