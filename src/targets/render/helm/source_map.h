#pragma once

#include <functional>
#include <string>

#include "targets/options.h"
#include "targets/render/helm/staged_chart.h"
#include "targets/render/render.h"

// From helm's output back to the chart. Helm heads each document with "# Source: CHART/templates/FILE".
namespace preroll::targets {

/// Makes the findings in helm's output, present and to come, point into the chart and its values.
void mapToChart(Manifest& rendered, const Tree& tree, const TargetSpec& spec, const ChartFolders& folders);

/// After that, makes them point at the values that Flux or Argo CD gives, where one of those is behind a field.
void mapToOrder(Manifest& rendered, const ChartOrder& order, const std::string& folder);

/// Marks the objects that come from a crds/ folder.
void markDefinitions(Manifest& rendered);

/// How many of the chart's files are behind the output.
std::size_t templatesIn(const Manifest& rendered);

/// Helm's complaint with the user's own paths for its templates. Where it is about a line of rendered text, which
/// nobody sees, the template's line is looked for in `unparsedOutput`.
std::string placedInChart(std::string complaint, const ChartFolders& folders, const Tree& tree,
                          const std::function<std::string()>& unparsedOutput);

}  // namespace preroll::targets
