#pragma once

#include <deque>

#include "cluster/surroundings.h"

namespace preroll::engine {

/// The surroundings of each target of a run. Those under one root share their manifests.
class AllSurroundings {
 public:
  /// `changes` must outlive this.
  explicit AllSurroundings(const std::vector<TargetChange>& changes);

  /// For the target with that index in `changes`.
  const cluster::Surroundings& of(std::size_t target) const { return surroundings_[target]; }

 private:
  api::ObjectIndex everywhere_;
  std::deque<cluster::Manifests> manifests_;
  std::vector<cluster::Surroundings> surroundings_;
};

}  // namespace preroll::engine
