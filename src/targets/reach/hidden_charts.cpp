#include "targets/reach/hidden_charts.h"

#include <algorithm>

#include "support/text.h"
#include "system/archive.h"
#include "targets/render/render.h"

namespace preroll::targets {

std::vector<HiddenCharts::Chart*> HiddenCharts::chartsNamedBy(const Outline& outline) {
  if (!outline.installsCharts()) return {};
  if (!charts_) {
    charts_.emplace();
    for (ChartCopy& copy : store_.allStored()) charts_->push_back({std::move(copy), true});
    for (const std::string& path : changed_.charts) {
      // One that has lost its name no longer renders, which is a change too.
      const ChartCopy nameless{.onDisk = tree_.onDisk(path), .folder = path.ends_with(".tgz") ? "" : path};
      if (exists(nameless.onDisk)) charts_->push_back({chartAt(tree_, path).value_or(nameless)});
    }
  }
  std::set<std::string, std::less<>> named;
  for (const Reading* reading : outline.manifests) {
    for (const std::string& name : reading->charts()) named.insert(substituted(name, outline.variables));
  }
  const bool hasApplications = outline.hasApplications();
  const bool namesAny = std::ranges::any_of(named, hasVariable) || named.contains(".") ||
                        outline.mentions("/spec/chart") || outline.mentions("spec.chart") ||
                        (outline.mentions("chartRef") && !outline.mayHoldKind("OCIRepository"));
  std::vector<Chart*> found;
  for (Chart& chart : *charts_) {
    const bool isOfApplication = hasApplications && chart.isStored && outline.mentions(chart.copy.name);
    const bool isAtTop =
        !chart.copy.folder.empty() && !outline.manifests.empty() && exists(joinPath(chart.copy.folder, ".git"));
    if (namesAny || isOfApplication || isAtTop || named.contains(chart.copy.name) ||
        named.contains(baseNameOf(chart.copy.onDisk)))
      found.push_back(&chart);
  }
  return found;
}

Outline HiddenCharts::outlineOf(const ChartCopy& copy) {
  Selection& selection = *options_.selection;
  try {
    if (copy.folder.empty()) {
      const std::string text =
          options_.renders->outputOf("all of " + copy.onDisk, [&] { return textInArchive(copy.onDisk); });
      return {.digest = std::hash<std::string>()(text), .templates = {selection.read(text)}};
    }
    const bool isInTree = tree_.onDisk(copy.folder) == copy.onDisk;
    return options_.stagedCharts->borrow(copy.folder, isInTree ? tree_ : Tree(), options_, store_)->outline;
  } catch (const Failure&) {
    return {.digest = digestOfInputs({.spec = {.path = copy.folder.empty() ? copy.onDisk : copy.folder}}, tree_)};
  }
}

Outline HiddenCharts::withCharts(Outline outline) {
  // The old side may have a chart twice: as it was, and as it is.
  std::map<std::size_t, const Outline*> byDigest;
  for (Chart* chart : chartsNamedBy(outline)) {
    if (!chart->outline) chart->outline = outlineOf(chart->copy);
    byDigest.emplace(chart->outline->digest, &*chart->outline);
  }
  const bool mayFindMore = options_.allowNetwork || !options_.sources.empty() || changed_.hasSubmodules;
  outline.hasUnseenPart = outline.hasUnseenPart || (mayFindMore && outline.installsCharts());
  for (const auto& [digest, chart] : byDigest) outline.add(*chart);
  return outline;
}

bool HiddenCharts::mayInstall(const Outline& outline, const std::string& folder) {
  return std::ranges::any_of(chartsNamedBy(outline), [&](const Chart* chart) { return chart->copy.folder == folder; });
}

}  // namespace preroll::targets
