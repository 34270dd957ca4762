#pragma once

#include <map>
#include <mutex>

#include "system/kubectl.h"
#include "targets/side.h"

namespace preroll::targets {

/// What Helm has recorded of the releases in a cluster, read when first asked for. Safe to share between threads.
class ReleaseRecords {
 public:
  explicit ReleaseRecords(const Kubectl& kubectl) : kubectl_(kubectl) {}

  /// The manifests and hooks of the target's last revision; null if it is no release, has none, or they cannot be read.
  const Target* find(const Target& target);

  /// Hands the side what the records point to, and a note for each that could not be read.
  void moveInto(Side& side);

 private:
  const Kubectl& kubectl_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, Target> records_;  ///< By namespace and name.
  Side store_;
};

}  // namespace preroll::targets
