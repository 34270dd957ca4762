#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "manifest/variables.h"

namespace preroll::targets {

/// A target that the configuration names. Paths are relative to the working folder.
struct TargetSpec {
  std::string name;
  std::string path;  ///< Empty for a target that the base revision did not have.
  std::vector<std::string> values;
  std::string ns;
  std::string kubernetesVersion;  ///< For helm; empty means LoadOptions::kubernetesVersion.
  std::string release;            ///< For helm; empty means `name`.
};

struct LoadOptions {
  std::vector<TargetSpec> targets;
  std::vector<std::string> exclude;  ///< Globs, relative to `root`.
  std::string root = ".";            ///< The configuration's folder.
  Variables variables;
  std::string kubernetesVersion;  ///< For helm.
  bool allowNetwork = false;
  std::chrono::seconds renderTimeout{60};
  bool showProgress = false;  ///< On standard error, once a second has passed.
};

}  // namespace preroll::targets
