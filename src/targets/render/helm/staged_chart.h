#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "system/cleanup.h"
#include "targets/reach/outline.h"
#include "targets/sources/checkout.h"

namespace preroll::targets {

class ChartStore;
struct LoadOptions;

/// The user's folder for each chart that has one, by the path that Helm gives its templates: `shop/charts/db`.
struct ChartFolders {
  std::map<std::string, std::string, std::less<>> byName;

  /// The file behind a template's name; empty for one in an archive.
  std::string fileOf(std::string_view templateName) const;
};

/// A chart with all its dependencies, copied to a temporary folder, unpacked, and with stand-ins in its templates.
struct StagedChart {
  TemporaryFolder scratch;  ///< Holds `path`, and the other files of a render.
  std::string path;
  ChartFolders folders;
  std::string defaults;                  ///< Its values.yaml.
  std::vector<std::string> definitions;  ///< The files in crds/ folders.
  std::string lookups;                   ///< The text of the templates, if any of them calls `lookup`.
  std::size_t digest = 0;                ///< Of every file.
  bool asksForApis = false;
  bool mayVary = false;
  bool mayTellUpgrade = false;  ///< It may render an upgrade otherwise than a first install.
  /// "common 2.1.0 in place of 2.0.0", for each sibling that stands in for the version in a lock.
  std::set<std::string> substitutes;
  std::vector<std::string> missing;  ///< Optional dependencies that are not here.
  // Only under a Selection.
  Outline outline;
  std::set<std::string> apisAskedFor;  ///< As `group/version`.

  /// Throws Unavailable if helm's complaint shows that an optional dependency is switched on, and missing.
  void blameMissing(std::string_view complaint) const;
};

/// The charts that a run has staged, so that many releases of one chart share the work. Safe to share between threads.
class StagedCharts {
 public:
  /// A copy that is the caller's alone for as long as it is held. Throws Failure, or Unavailable for a dependency that
  /// is not on this disk. With `bounds`, the chart's links and `file://` dependencies must stay within those.
  std::shared_ptr<const StagedChart> borrow(const std::string& chart, const Tree& tree, const LoadOptions& options,
                                            ChartStore& store, const Checkout* bounds = nullptr);

 private:
  std::mutex mutex_;
  std::multimap<std::string, std::unique_ptr<const StagedChart>> idle_;
};

}  // namespace preroll::targets
