#pragma once

#include <vector>

#include "admission/pods.h"
#include "cluster/placement.h"
#include "model/limits.h"
#include "plan/workload_state.h"

namespace preroll::plan {

/// What the cluster around a workload leaves room for, as an input of the model. Only what is certain is a limit:
/// a stall that depends on where the scheduler puts a pod is left to the warnings.
class Limits {
 public:
  /// For the templates that `current` wants or has pods of. `entry` is the workload's in `view`.
  Limits(const WorkloadState& current, const cluster::Entry& entry, const cluster::View& view,
         const admission::Pods& pods);

  /// With the templates whose pods never become ready.
  model::Constraints constraints(std::vector<model::TemplateId> failing = {}) const;

  /// What pods of one template cannot share even among themselves. A quota is left out: it may have come after them.
  model::Constraints ofSteadyState(model::TemplateId podTemplate) const;

  /// Why a waiting pod of that state cannot start, if a limit is the cause.
  std::optional<Stall> stallIn(const model::State& state) const;

 private:
  /// A limit, with what is needed to say why it holds.
  struct Reasoned {
    model::Limit limit;
    LimitKind kind;
    cluster::Separation separation = {};
    cluster::ExclusiveClaim claim = {};
    const admission::QuotaLimit* quota = nullptr;
    api::Quantity need = {};  ///< Of the quota, by one pod.
    std::string refusal = {};
  };

  Field treeOf(model::TemplateId id) const { return current_.treeOf(id); }
  void addClaims(model::TemplateId starting);
  void addSeparation(model::TemplateId starting);
  void addRefusal();
  void addQuotas();
  std::string reasonFor(const Reasoned& blocking, const model::State& state) const;

  const WorkloadState& current_;
  const cluster::Entry& entry_;
  const cluster::View& view_;
  const admission::Pods& pods_;
  std::vector<model::TemplateId> inUse_;
  std::vector<Reasoned> limits_;
};

}  // namespace preroll::plan
