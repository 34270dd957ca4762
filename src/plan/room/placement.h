#pragma once

#include <memory>
#include <optional>

#include "model/scheduling/search.h"
#include "plan/room/workload_nodes.h"

namespace preroll::plan {

/// One workload's pods among the nodes of its cluster.
class Placement {
 public:
  /// Null if no nodes are known, or if they do not fit what the cluster says of a DaemonSet.
  static std::unique_ptr<Placement> of(const WorkloadState& current, const Site& site,
                                       const Supposition& supposition = {});

  Placement(const Placement&) = delete;
  Placement& operator=(const Placement&) = delete;
  virtual ~Placement() = default;

  const WorkloadNodes& nodes() const { return nodes_; }
  /// The state that was given, as the nodes allow it: a pod that has no room is waiting. A DaemonSet's has its nodes.
  const model::Situation& start() const { return start_; }
  /// Puts that state in the place of the given one, and the number of a DaemonSet's nodes.
  void adjust(WorkloadState& current) const;

  /// These three take another spec than the given one as well, if it has the same template and replicas.
  virtual model::Prospect prospect(const model::Spec& spec, const model::Constraints& constraints) const = 0;
  virtual bool alwaysCompletes(const model::Spec& spec, const model::Constraints& constraints) const = 0;
  /// Why a pod of that situation waits, if the nodes are the cause.
  virtual std::optional<Stall> stallIn(const model::Spec& spec, const model::Situation& situation) const = 0;

  // For a scenario, which plays one way, from `start` on.
  /// Follows what the controller has done, and makes the choices that come of it.
  virtual void follow(const model::Workload& workload, const model::Constraints& constraints,
                      model::PodRecords& pods) const = 0;
  /// Makes the next pod available that can be. False if there is none.
  virtual bool startNext(const model::Workload& workload, const model::Constraints& constraints,
                         model::PodRecords& pods) const = 0;
  virtual std::vector<LocatedPod> locate(const model::Situation& situation) const = 0;

 protected:
  Placement(const WorkloadState& current, const Site& site, const Supposition& supposition)
      : nodes_(current, site, supposition), start_{current.state}, replicas_(current.spec.replicas) {}

  WorkloadNodes nodes_;
  model::Situation start_;
  Count replicas_;
};

/// The two kinds. A DaemonSet's controller picks the nodes itself, and for the others the scheduler does.
std::unique_ptr<Placement> placeDaemonPods(const WorkloadState& current, const Site& site,
                                           const Supposition& supposition);
std::unique_ptr<Placement> placeReplicas(const WorkloadState& current, const Site& site,
                                         const Supposition& supposition);

/// On how many of the nodes a DaemonSet with that pod spec is to run.
Count daemonNodesFor(const Field& podSpec, const cluster::NodeInventory& inventory);

}  // namespace preroll::plan
