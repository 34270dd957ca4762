#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "system/process.h"

namespace preroll {

/// Runs kubectl against one cluster. What is empty is left to the user's kubeconfig.
struct Kubectl {
  std::string context;
  std::string kubeconfig;
  std::chrono::seconds timeout{30};  ///< For each call.
  std::string purpose = "--live";    ///< What a Failure starts with.

  Completed attempt(std::vector<std::string> arguments) const;

  /// The same for helm, whose flags have other names.
  Completed attemptHelm(std::vector<std::string> arguments) const;
  /// Where an object without a namespace would go.
  std::string defaultNamespace() const;
};

}  // namespace preroll
