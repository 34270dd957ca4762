#pragma once

#include <memory>
#include <span>
#include <unordered_map>

#include "cluster/view.h"
#include "manifest/identity.h"

namespace preroll::scenario {

/// What a scenario has applied so far, for the quotas and claims that limit its workload.
class AppliedObjects {
 public:
  explicit AppliedObjects(const cluster::Sizes& sizes) : sizes_(sizes) {}

  /// Each object takes the place of its earlier self. `workload` is one of them.
  void add(std::span<const Object> objects, const Object& workload);

  /// Both are valid from the first `add` on, and until the next.
  const cluster::View& view() const { return *view_; }
  const cluster::Entry& workload() const { return *workload_; }

 private:
  cluster::Sizes sizes_;
  Target target_;
  std::unordered_map<Identity, std::size_t, Identity::Hash> places_;
  std::unique_ptr<cluster::View> view_;
  const cluster::Entry* workload_ = nullptr;
};

}  // namespace preroll::scenario
