#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <vector>

#include "model/vocabulary.h"

namespace preroll::model {

/// Stands for a pod template: equal where the controller takes two templates for the same. Numbered from 0.
using TemplateId = std::size_t;

/// What a workload asks for, after defaults.
struct Spec {
  WorkloadKind kind = WorkloadKind::deployment;
  TemplateId podTemplate = 0;
  Count replicas = 1;  ///< Eligible nodes, for a DaemonSet.
  StrategyType strategy = StrategyType::rollingUpdate;
  Budget maxSurge;
  Budget maxUnavailable;
  Count historyLimit = 10;
  bool paused = false;

  // StatefulSets only.
  bool parallel = false;
  Count firstOrdinal = 0;
  std::optional<Count> partition = 0;  ///< Absent where `type: RollingUpdate` is written without its block.
  bool maxUnavailableGate = false;
};

struct Pod {
  TemplateId podTemplate = 0;
  Health health = Health::missing;

  bool exists() const { return health >= Health::waiting; }
  bool available() const { return health == Health::available; }
  auto operator<=>(const Pod&) const = default;
};

/// Stands for those of a DaemonSet's nodes that have room for the same pods.
using NodePool = std::size_t;

/// Pods that are alike, so that a sync costs the same at any number of replicas.
struct Group {
  Pod pod;
  Count count = 0;
  Pod surge = {};  ///< For a DaemonSet: a second, younger pod on each of these nodes.
  NodePool pool = 0;

  bool isLike(const Group& other) const { return pod == other.pod && surge == other.surge && pool == other.pool; }
};

/// A ControllerRevision, or a Deployment's ReplicaSet.
struct Revision {
  TemplateId podTemplate = 0;
  Count number = 0;

  // A ReplicaSet's size, and what its Deployment wanted when it last resized it.
  Count size = 0;
  std::optional<Count> desiredReplicas = std::nullopt;
  Count maxReplicas = 0;
};

/// A workload's part of the cluster. Terminating pods are not in it.
struct State {
  std::vector<Revision> revisions;  ///< Oldest first.
  /// A StatefulSet's groups cover its ordinals from 0, gaps included, and a DaemonSet's its nodes. Otherwise the
  /// youngest come last.
  std::vector<Group> groups;

  /// A DaemonSet's pods on nodes that it is not to run on any more.
  std::vector<Group> misscheduled;

  // A StatefulSet's status.
  std::optional<TemplateId> currentTemplate;
  Count currentReplicas = 0;

  // A Deployment's status.
  Progress progress = Progress::none;
  bool progressed = false;  ///< Since the controller last looked.

  Counts totals() const;
  Counts totalsOf(TemplateId podTemplate) const;
  const Revision* find(TemplateId podTemplate) const;
  Revision* find(TemplateId podTemplate);
  /// 0 for a template without a revision.
  Count numberOf(TemplateId podTemplate) const;
  /// The revision numbers, ascending.
  std::vector<Count> history() const;

  /// Joins groups that are alike and drops empty ones, keeping a StatefulSet's in their places.
  void tidy(WorkloadKind kind);
  /// Puts `count` such pods in a StatefulSet's ordinals from `first` on.
  void assign(Count first, Count count, Pod pod);
};

/// Neighbouring ordinals of a StatefulSet that are alike.
struct Span {
  Count first = 0;
  Count count = 0;
  Pod pod;

  Count last() const { return first + count - 1; }
};

/// The ordinals from `first` up to but not including `end`, ascending.
std::vector<Span> spansOf(const State& state, Count first, Count end);

/// One past the highest ordinal in use.
Count endOfOrdinals(const State& state);

/// Fully rolled out and available, at revision 1.
State steadyState(const Spec& spec);

/// Before the workload exists.
State emptyState(const Spec& spec);

/// maxSurge and maxUnavailable in pods, as this kind's controller resolves them.
struct Allowance {
  Count surge = 0;
  Count unavailable = 0;
};
Allowance allowanceOf(const Spec& spec);

/// How to call a state in which nothing more will happen.
Outcome outcomeOf(const Spec& spec, const State& state);

}  // namespace preroll::model
