#pragma once

#include <unordered_map>

#include "cluster/view.h"

namespace preroll::rules {

/// How the new side of a target differs from the old, beyond one object. Empty without an old side.
class Changes {
 public:
  Changes(const cluster::View& before, const cluster::View& after);

  /// The workload that is gone and that this new one looks like, if any.
  const cluster::Workload* renamedFrom(const cluster::Workload& workload) const;

 private:
  std::unordered_map<cluster::Hash, const cluster::Workload*> gone_;
};

}  // namespace preroll::rules
