#pragma once

#include <memory>
#include <optional>

#include "manifest/target.h"
#include "targets/render/helm/chart_store.h"
#include "targets/render/render.h"

namespace preroll::targets {

/// What is in the cluster when a chart is rendered.
struct Surroundings {
  const Target* past = nullptr;        ///< The chart's old side; null if it has none.
  std::vector<const Object*> objects;  ///< Others.
};

struct RenderedChart {
  Manifest manifest;
  Release release;                        ///< Without its objects.
  std::optional<Manifest> other;          ///< The objects for Release::other.
  ApplierName helm = ApplierName::helm4;  ///< The one that rendered it.
  std::string upgradeFault;               ///< Why it was rendered as a first install, although it has an old side.
  std::vector<std::string> substitutes;   ///< As StagedChart lists them.
  std::set<std::string> apisAskedFor;     ///< The same.
};

/// The name and the namespace of a chart's release.
Release releaseOf(const RenderJob& job, const Tree& tree);

/// Renders an upgrade of the old side if there is one, and else a first install. Findings point into the chart and its
/// values. Throws Failure with the reason why it does not render.
RenderedChart renderChart(const RenderJob& job, const Tree& tree, const LoadOptions& options, ChartStore& store,
                          const Surroundings& surroundings);

}  // namespace preroll::targets
