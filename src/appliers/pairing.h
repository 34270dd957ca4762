#pragma once

#include <vector>

#include "manifest/target.h"

namespace preroll::appliers {

/// An object before and after a change, as it was read. One side may be null.
struct Pair {
  const Object* before = nullptr;
  const Object* after = nullptr;
};

/// Pairs by group, kind, namespace and name: the new side's objects in order, then those that are gone.
std::vector<Pair> pairObjects(const TargetChange& change);

}  // namespace preroll::appliers
