#pragma once

#include <string>
#include <vector>

#include "system/kubectl.h"

namespace preroll::targets {

struct TakenSnapshot {
  std::string text;
  std::vector<std::string> remarks;  ///< On what could not be read.
};

/// Reads what preroll uses of a cluster: of all its namespaces, or of `ns` alone. Throws Failure.
TakenSnapshot takeSnapshot(const Kubectl& kubectl, const std::string& ns);

}  // namespace preroll::targets
