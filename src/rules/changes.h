#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "cluster/view.h"

namespace preroll::rules {

/// How the new side of a target differs from the old, beyond one object. Empty without an old side.
class Changes {
 public:
  Changes(const cluster::View& before, const cluster::View& after);

  /// The workload that is gone and that this new one looks like, if any.
  const cluster::Workload* renamedFrom(const cluster::Workload& workload) const;

  bool anyConfigChanged() const { return !changedKeys_.empty(); }

  /// The keys of a ConfigMap or Secret that were added, changed or removed, in order.
  std::span<const std::string_view> changedKeys(const cluster::Entry& config) const;

 private:
  std::unordered_map<cluster::Hash, const cluster::Workload*> gone_;
  std::unordered_map<const cluster::Entry*, std::vector<std::string_view>> changedKeys_;
};

}  // namespace preroll::rules
