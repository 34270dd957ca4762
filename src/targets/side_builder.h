#pragma once

#include <map>
#include <memory>

#include "targets/options.h"
#include "targets/side.h"

namespace preroll::targets {

/// Adds targets to a side, each with what its settings say.
class SideBuilder {
 public:
  explicit SideBuilder(Side& side) : side_(side) {}

  Side& side() { return side_; }

  /// `declared` is the index of the declared target that it is or, if `isPart`, lies in.
  void add(Target target, const TargetSpec& spec, std::optional<std::size_t> declared, bool isPart);

  /// The objects that --cluster gives a target; null if it gives none. Throws Failure for a file that is not such
  /// objects.
  std::shared_ptr<const std::vector<Object>> clusterOf(const TargetSpec& spec);

 private:
  Side& side_;
  std::map<std::vector<std::string>, std::shared_ptr<const std::vector<Object>>> clusters_;
};

}  // namespace preroll::targets
