#pragma once

#include <random>

#include "harness/repository.h"

namespace preroll::testing {

/// A generated repository of Flux and Argo CD, whose targets need each other in every way that preroll follows.
class Fleet : public Repository {
 public:
  /// The seed decides which application has which need. The files are committed.
  explicit Fleet(unsigned seed);

  /// A script for each kind of edit, about applications that `random` picks.
  static std::vector<std::string> edits(std::mt19937& random);

  /// The runs of helm and kustomize that a command makes, as "helm 2, kustomize 1".
  std::string rendersOf(const std::string& command) const;
};

}  // namespace preroll::testing
