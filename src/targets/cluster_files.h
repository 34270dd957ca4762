#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "manifest/object.h"

namespace preroll::targets {

/// The objects that --cluster gives. Each list of paths is read once for both sides, since it may be a pipe.
class ClusterFiles {
 public:
  /// Null for no paths. Throws Failure for a file that is not such objects.
  std::shared_ptr<const std::vector<Object>> read(const std::vector<std::string>& paths);

 private:
  std::map<std::vector<std::string>, std::shared_ptr<const std::vector<Object>>> known_;
};

}  // namespace preroll::targets
