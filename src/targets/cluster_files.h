#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "api/known_cluster.h"

namespace preroll::targets {

/// The objects that --cluster gives. Each list of paths is read once for both sides, since it may be a pipe.
class ClusterFiles {
 public:
  /// Null for no paths. Throws Failure for a file that is not such objects.
  std::shared_ptr<const api::KnownCluster> read(const std::vector<std::string>& paths);

 private:
  std::map<std::vector<std::string>, std::shared_ptr<const api::KnownCluster>> known_;
};

}  // namespace preroll::targets
