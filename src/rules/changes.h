#pragma once

#include <unordered_map>

#include "cluster/view.h"
#include "rules/reference.h"

namespace preroll::rules {

/// How the new side of a target differs from the old, beyond one object. Empty without an old side.
class Changes {
 public:
  Changes(const cluster::View& before, const cluster::View& after);

  /// The workload that is gone and that this new one looks like, if any.
  const cluster::Workload* renamedFrom(const cluster::Workload& workload) const;

  bool deletesAny() const { return deletesAny_; }
  /// For an object of the old side.
  bool deletes(const Object& old) const;
  /// The entry of the old side that the reference names, if the change deletes that; otherwise null.
  const cluster::Entry* deleted(const Reference& reference) const;

 private:
  const cluster::View& before_;
  bool deletesAny_ = false;
  std::unordered_map<cluster::Hash, const cluster::Workload*> gone_;
};

}  // namespace preroll::rules
