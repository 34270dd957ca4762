#pragma once

#include <vector>

#include "targets/side.h"

namespace preroll::targets {

/// A gap that may hide a change to pods.
struct Unplanned {
  const Gap* gap = nullptr;
  bool onOldSide = false;
  const TargetChange* change = nullptr;  ///< The one that has `objects`; null if there are none.
  std::vector<const Object*> objects;    ///< Those of the other side whose counterparts may be in the gap.
};

/// Finds the gaps that matter. One that is the same on both sides does not. Where an object's counterpart may be in
/// a gap, that side of its change becomes incomplete, so that the object is called neither new nor gone.
std::vector<Unplanned> findUnplanned(const Side& before, const Side& after, std::vector<TargetChange>& changes);

}  // namespace preroll::targets
