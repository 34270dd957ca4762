#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <span>

#include "targets/gap.h"
#include "targets/render/render.h"

namespace preroll::targets {

/// Finds the values files that no target uses. Someone applies them, so a change to one is a change that was not
/// planned. Safe to share between threads.
class UnusedValues {
 public:
  UnusedValues(std::span<const RenderJob> jobs, const Tree& tree, const LoadOptions& options);

  /// For a file that is no manifest.
  std::optional<Gap> gapFor(const Manifest& file) const;

  /// For the files in the charts' own folders.
  std::vector<Gap> gapsInCharts() const;

 private:
  bool fitsSomeChart(const Node& values) const;

  const Tree& tree_;
  const LoadOptions& options_;
  std::set<std::string> charts_;
  std::set<std::string> used_;  ///< Absolute paths.
  mutable std::once_flag read_;
  mutable std::vector<std::set<std::string, std::less<>>> keys_;  ///< The top keys of each chart's values.
};

}  // namespace preroll::targets
