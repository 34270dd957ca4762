#pragma once

#include <vector>

#include "cluster/nodes/separation.h"
#include "cluster/nodes/volumes.h"
#include "model/limits.h"
#include "plan/room/site.h"
#include "plan/workload_state.h"

namespace preroll::plan {

/// What counting tells of the room around a workload, as an input of the model. Only what is certain is a limit.
class Limits {
 public:
  /// Whether a Placement sees to nodes and claims. If not, all that is known of the nodes may be their number.
  enum class Nodes { counted, placed };

  /// For the templates that `current` wants or has pods of. Both must outlive this.
  Limits(const WorkloadState& current, const Site& site, Nodes nodes);

  /// With the templates whose pods never become ready.
  model::Constraints constraints(std::vector<model::TemplateId> failing = {}) const;

  /// What pods of one template cannot share even among themselves. A quota is left out: it may have come after them.
  model::Constraints ofSteadyState(model::TemplateId podTemplate) const;

  /// The keys of quotas that its pods are charged to.
  std::vector<const admission::QuotaLimit*> quotas() const;
  /// With each of those raised by so many thousandths.
  model::Constraints withQuotasRaised(std::span<const Count> raises) const;
  model::Constraints withOneMoreNode() const;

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
  api::Quantity ownUse(const admission::QuotaLimit& quota, std::span<const Object> pods) const;
  std::string reasonFor(const Reasoned& blocking, const model::State& state) const;

  const WorkloadState& current_;
  const cluster::Entry& entry_;
  const cluster::View& view_;
  const admission::Pods& pods_;
  std::vector<model::TemplateId> inUse_;
  std::vector<Reasoned> limits_;
};

}  // namespace preroll::plan
