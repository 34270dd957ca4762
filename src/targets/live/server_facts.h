#pragma once

#include <string>
#include <vector>

#include "api/server.h"
#include "diagnostics/diagnostic.h"
#include "system/kubectl.h"

// What a cluster says of itself.
namespace preroll::targets {

/// The name that findings about the cluster have for a file.
inline constexpr const char* clusterFileName = "<cluster>";

/// `v1.34.3-eks-1`; empty if it does not say.
std::string reportedVersion(const Kubectl& kubectl);

/// That version, or else the nearest that is covered, which `notes` then tell of.
api::Version coveredVersion(const std::string& reported, Diagnostics& notes);

/// What it serves, as `group/version` and `group/version/Kind`. Empty if it does not say.
std::vector<std::string> servedApis(const Kubectl& kubectl);

}  // namespace preroll::targets
