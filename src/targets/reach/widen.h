#pragma once

#include <set>
#include <string>

#include "targets/reach/hidden_charts.h"
#include "targets/side.h"

namespace preroll::targets {

/// One side as it has been read so far.
struct PartialSide {
  const Side& side;
  HiddenCharts& charts;
};

/// The names of the targets that were left out and have to be rendered after all: those that differ, those that hold
/// what a rendered one needs, and those whose verdict a changed object can alter.
std::set<std::string> targetsInReach(const PartialSide& before, const PartialSide& after, const ChangedFiles& changed);

}  // namespace preroll::targets
