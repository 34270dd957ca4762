#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "plan/planner.h"
#include "rules/index/index.h"

namespace preroll::rules {

/// How the new side of a target differs from the old. Empty without an old side.
class Changes {
 public:
  Changes(const Target& before, const Index& after, std::span<const plan::Pair> pairs, const plan::Options& options);

  /// The old side's entry for an object of the new side; null if it is new.
  const Entry* before(const Object& object) const;
  /// The same for a workload.
  const Workload* before(const Workload& workload) const;
  /// The workload that is gone and that this new one looks like, if any.
  const Workload* renamedFrom(const Workload& workload) const;

  bool anyConfigChanged() const { return !changedKeys_.empty(); }
  /// The keys of a ConfigMap or Secret that were added, changed or removed, in order.
  std::span<const std::string_view> changedKeys(const Object& config) const;

 private:
  Index before_;
  std::unordered_map<const Object*, const Entry*> oldEntries_;
  std::unordered_map<Hash, const Workload*> gone_;
  std::unordered_map<const Object*, std::vector<std::string_view>> changedKeys_;
};

/// An entry for each object, with nothing else set.
std::vector<Entry> entriesFor(const Target& target);

}  // namespace preroll::rules
