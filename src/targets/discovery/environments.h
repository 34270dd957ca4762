#pragma once

#include <span>
#include <string>
#include <vector>

#include "manifest/reader.h"
#include "manifest/target.h"

namespace preroll::targets {

/// Groups plain files into targets. They are one, called `name`, unless an object stands in two folders: then the
/// largest folders that keep such twins apart are environments, and each is a target named by its path.
std::vector<Target> groupByEnvironment(std::span<const Manifest* const> manifests, const std::string& name);

/// All the files as one target.
Target groupTogether(std::span<const Manifest* const> manifests, const std::string& name);

}  // namespace preroll::targets
