#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>

#include "targets/options.h"
#include "targets/render/helm/dependencies.h"

namespace preroll::targets {

/// A chart on this disk, as a folder or an archive.
struct ChartCopy {
  std::string name;
  std::string version;
  std::string onDisk;
  std::string folder;  ///< As the user would spell it. Empty for an archive.
};

/// The chart at a path of the tree; nothing if that is no chart's folder or archive.
std::optional<ChartCopy> chartAt(const Tree& tree, const std::string& path);
/// Those directly in a folder.
std::vector<ChartCopy> chartsIn(const Tree& tree, const std::string& folder);

/// The newest of the versions that is in a range, as Helm reads ranges; empty if none is.
std::string newestVersion(const std::set<std::string>& versions, const std::string& range, const LoadOptions& options);

/// Finds the charts that others depend on, for one side of a run. Safe to share between threads.
class ChartStore {
 public:
  ChartStore(const Tree& tree, const LoadOptions& options) : tree_(tree), options_(options) {}

  /// The one version that a dependency stands for, by its own entry or by the lock; empty if it is a range.
  std::string pinnedVersion(const Dependency& dependency);

  /// The newest of the copies that has that name, and a version in the range.
  std::optional<ChartCopy> newestAmong(std::span<const ChartCopy> copies, const std::string& name,
                                       const std::string& range);

  /// The same among the charts beside `chart`.
  std::optional<ChartCopy> findSibling(const std::string& chart, const std::string& name, const std::string& range);

  /// The same in the folders of --charts, and then in Helm's cache.
  std::optional<ChartCopy> findStored(const std::string& name, const std::string& range);

  /// All that are in those places.
  std::vector<ChartCopy> allStored();

  /// Downloads a chart into an empty folder, with the login that Helm has for its repository. Throws Failure.
  ChartCopy fetch(const Dependency& dependency, const std::string& range, const std::string& folder) const;

 private:
  std::span<const ChartCopy> given();
  std::span<const ChartCopy> cached();
  /// What `list` gives, which is called once for each key.
  std::span<const ChartCopy> listed(const std::string& key, const std::function<std::vector<ChartCopy>()>& list);

  const Tree& tree_;
  const LoadOptions& options_;
  std::mutex mutex_;
  std::map<std::string, std::vector<ChartCopy>> listings_;
};

}  // namespace preroll::targets
