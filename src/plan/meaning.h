#pragma once

#include <map>
#include <string>

#include "cluster/view.h"
#include "plan/object_change.h"

// What a change means for the kinds that run pods and have no model of their steps.
namespace preroll::plan {

/// Why a custom workload, such as an Argo Rollout, replaces its running pods.
struct UnmodelledRollout {
  Field field;        ///< Of its manifest.
  std::string cause;  ///< "its template changes"
};

/// Nothing for any other entry, and for one whose pods stay.
std::optional<UnmodelledRollout> unmodelledRolloutOf(const cluster::Entry& entry, const cluster::View& view);

/// Words the meanings of one target's changes.
class Meanings {
 public:
  explicit Meanings(const cluster::View& after);

  /// A sentence; empty where there is nothing to add.
  std::string of(const cluster::Entry& entry, const ObjectChange& change) const;

 private:
  const cluster::View& after_;
  std::map<const cluster::Entry*, const cluster::Entry*> borrowers_;  ///< Argo Rollouts, by their `workloadRef`.
};

}  // namespace preroll::plan
