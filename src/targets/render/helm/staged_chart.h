#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "system/cleanup.h"
#include "targets/render/helm/chart_store.h"

namespace preroll::targets {

/// The user's folder for each chart that has one, by the path that Helm gives its templates: `shop/charts/db`.
struct ChartFolders {
  std::map<std::string, std::string, std::less<>> byName;

  /// The file behind a template's name; empty for one in an archive.
  std::string fileOf(std::string_view templateName) const;
};

/// A chart with all its dependencies, copied to a temporary folder, unpacked, and with stand-ins in its templates.
class StagedChart {
 public:
  /// Throws Failure, or Unavailable for a dependency that is not on this disk. With `bounds`, the chart's links and
  /// `file://` dependencies must stay within those.
  StagedChart(const std::string& chart, const Tree& tree, const LoadOptions& options, ChartStore& store,
              const Checkout* bounds = nullptr);

  const std::string& path() const { return path_; }
  /// A folder for other files that are to go with this object.
  const std::string& scratch() const { return scratch_.path(); }

  /// Throws Unavailable if helm's complaint shows that an optional dependency is switched on, and missing.
  void blameMissing(std::string_view complaint) const;

  ChartFolders folders;
  std::vector<std::string> definitions;  ///< The files in crds/ folders.
  std::string lookups;                   ///< The text of the templates, if any of them calls `lookup`.
  std::size_t digest = 0;                ///< Of every file.
  bool asksForApis = false;
  bool mayVary = false;
  /// "common 2.1.0 in place of 2.0.0", for each sibling that stands in for the version in a lock.
  std::set<std::string> substitutes;

 private:
  /// `names` are Helm's paths for it, one for each alias. A chart that is `packed` holds all that it will get.
  void stage(const ChartCopy& chart, const std::string& copy, const std::vector<std::string>& names, bool isPacked,
             int depth);
  void stageDependencies(const Tree& tree, const std::string& chart, const std::string& copy,
                         const std::vector<std::string>& names, bool isPacked, int depth);
  void copyFiles(const std::string& from, const std::string& to);
  void copyFile(const std::string& from, const std::string& to, std::string_view inChart);
  std::optional<ChartCopy> resolve(const std::string& chart, const Dependency& dependency,
                                   std::span<const ChartCopy> vendored);
  void stageMissing(const Dependency& dependency, const std::string& copy);
  std::string newFolder();
  /// Throws Failure for an entry of the folder `within` that is a link, and leads out of bounds.
  void confineLink(const std::string& onDisk, const std::string& within) const;

  const Tree& tree_;
  const LoadOptions& options_;
  ChartStore& store_;
  const Checkout* bounds_;
  TemporaryFolder scratch_;
  std::string path_;
  std::vector<std::string> missing_;
  std::size_t foldersMade_ = 0;
  bool callsLookup_ = false;
};

}  // namespace preroll::targets
