#pragma once

#include <map>
#include <optional>

#include "targets/reach/changed_files.h"
#include "targets/reach/outline.h"
#include "targets/render/helm/chart_store.h"

namespace preroll::targets {

/// The charts that HelmReleases or Applications may install from within a target that was not rendered, on one side.
class HiddenCharts {
 public:
  /// All three must outlive this.
  HiddenCharts(const Tree& tree, const LoadOptions& options, const ChangedFiles& changed)
      : tree_(tree), options_(options), changed_(changed), store_(tree, options) {}

  /// The outline, with each chart on this disk that it may install.
  Outline withCharts(Outline outline);

  /// Whether it may install the chart in that folder.
  bool mayInstall(const Outline& outline, const std::string& folder);

 private:
  struct Chart {
    ChartCopy copy;
    bool isStored = false;  ///< Under --charts or in Helm's cache.
    std::optional<Outline> outline;
  };

  std::vector<Chart*> chartsNamedBy(const Outline& outline);
  Outline outlineOf(const ChartCopy& copy);

  const Tree& tree_;
  const LoadOptions& options_;
  const ChangedFiles& changed_;
  ChartStore store_;
  std::optional<std::vector<Chart>> charts_;
};

}  // namespace preroll::targets
