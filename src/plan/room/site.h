#pragma once

#include "admission/pods.h"

namespace preroll::plan {

/// What is around a workload that is planned.
struct Site {
  const cluster::Entry& entry;  ///< The workload's, in `view`.
  const cluster::View& view;
  const admission::Pods& pods;

  const cluster::Surroundings& surroundings() const { return pods.surroundings(); }
  /// Null if no node is known, or if the user has put a count in their place.
  const cluster::NodeInventory* nodes() const { return view.sizes().nodes ? nullptr : surroundings().nodes(); }
};

}  // namespace preroll::plan
