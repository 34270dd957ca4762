#pragma once

#include "admission/pods.h"
#include "cluster/view.h"
#include "plan/options.h"

namespace preroll::plan {

/// Plans the workloads of one target. Safe to share between threads.
class Planner {
 public:
  Planner(const cluster::View& before, const cluster::View& after, const admission::Pods& pods, const Options& options)
      : before_(before), after_(after), pods_(pods), options_(options) {}

  /// Whether an object has a plan of its own. A ReplicaSet that a Deployment controls is part of that Deployment's.
  static bool covers(const Object& object);

  /// For an entry of the new side. A refusal, such as of an undo to an unknown revision, goes to `diagnostics`.
  Plan plan(const cluster::Entry& entry, Diagnostics& diagnostics) const;

  /// What an entry that the server rejects would do if it were accepted.
  Plan planIfAccepted(const cluster::Entry& entry) const;

  /// For a workload that is gone from the manifests, or that the applier deletes.
  Plan planRemoval(const cluster::Entry& entry) const;

 private:
  const cluster::View& before_;
  const cluster::View& after_;
  const admission::Pods& pods_;
  const Options& options_;
};

}  // namespace preroll::plan
