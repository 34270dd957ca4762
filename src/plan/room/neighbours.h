#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/room/site.h"

namespace preroll::plan {

/// A way in which the cluster is supposed to differ from what is known of it.
struct Supposition {
  bool roomIsFreed = false;                                ///< The pods that may go have gone.
  std::optional<model::NodeId> copiedNode = std::nullopt;  ///< There is one more node like that one.
};

/// The nodes that a workload meets, and the pods on them, told apart into its own and those of others.
struct Neighbours {
  struct Other {
    const cluster::RunningPod* pod;
    model::NodeId node;
  };

  /// The site must have nodes.
  Neighbours(const Site& site, const Supposition& supposition, Arena& arena);

  /// Takes out the pods that may make room for one with that spec. Gives how they would go, such as "a Job ends".
  std::vector<std::string> dropThoseThatMayGo(const Site& site, const Field& podSpec);

  std::vector<Object> nodes;  ///< By model::NodeId.
  std::vector<Other> others;  ///< Without those of workloads that the change deletes.
  std::vector<const cluster::RunningPod*> own;
};

/// A pod's priority. One whose class is not known is taken to outrank any other.
Count priorityOf(const Field& podSpec, const cluster::Surroundings& surroundings);

/// How a pod that finds no node may get one.
inline constexpr std::string_view byPreemption = "the scheduler preempts pods of a lower priority";
inline bool mayPreempt(const Field& podSpec) { return podSpec["preemptionPolicy"].string() != "Never"; }

}  // namespace preroll::plan
