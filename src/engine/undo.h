#pragma once

#include <span>
#include <string>
#include <vector>

#include "targets/side.h"

// `--undo` for workloads that are named as kubectl names them, with no manifest at hand.
namespace preroll::engine {

struct WorkloadName {
  std::string_view kind;
  std::string name;
};

/// Reads `deployment/web` or `deploy web`. Empty if the arguments are paths.
std::vector<WorkloadName> workloadNamesIn(std::span<const std::string> arguments);

/// For each target of a cluster's state, its state as the old side and the named workloads as the new. Without names,
/// that is all of them. Throws Failure for a name that is not there.
std::vector<TargetChange> changesToUndo(const targets::Side& state, std::span<const WorkloadName> names);

}  // namespace preroll::engine
