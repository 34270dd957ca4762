#include "targets/discovery/values_files.h"

#include <algorithm>

#include "support/text.h"
#include "targets/discovery/scope.h"
#include "targets/discovery/walk.h"
#include "targets/render/helm/dependencies.h"

namespace preroll::targets {
namespace {

/// Whether the templates read something at or below that entry of the chart's folder through `.Files`.
bool isReadByTemplates(const std::string& chart, std::string_view entry, const Tree& tree) {
  Listing templates;
  if (isFolder(tree.onDisk(joinPath(chart, "templates"))))
    walk(joinPath(chart, "templates"), tree, {}, templates, Walk::anyFile);
  return std::ranges::any_of(templates.files, [&](const FoundFile& file) {
    const std::string text = tree.textOf(file.path);
    return contains(text, ".Files") && contains(text, '"' + std::string(entry));
  });
}

}  // namespace

UnusedValues::UnusedValues(std::span<const RenderJob> jobs, const Tree& tree, const LoadOptions& options)
    : tree_(tree), options_(options) {
  for (const RenderJob& job : jobs) {
    if (job.renderer == Renderer::helm) charts_.insert(job.spec.path);
    for (const std::string& file : job.references.files) used_.insert(absolutePath(file));
  }
  for (const TargetSpec& target : options.targets) {
    for (const std::string& file : target.values) used_.insert(absolutePath(file));
  }
}

std::optional<Gap> UnusedValues::gapFor(const Manifest& file) const {
  // Whoever names values for the whole run has chosen one environment.
  if (!options_.common.values.empty()) return std::nullopt;
  const std::string& path = file.source->name();
  const bool isNamedSo = contains(baseNameOf(path), "values") || contains(baseNameOf(parentOf(path)), "values");
  const Field values = firstDocument(file);
  if (path.ends_with(".json") || (values.members().empty() && !file.broken)) return std::nullopt;
  if (!(isNamedSo || (!file.broken && fitsSomeChart(*values.node()))) || used_.contains(absolutePath(path)))
    return std::nullopt;
  return Gap{
      .kind = Gap::Kind::input,
      .path = path,
      .reason = "has changed, and no target uses these values",
      .help = "declare a target with these values in .preroll.yaml, pass them with --values, or exclude the file",
      .digest = std::hash<std::string>()(file.broken ? std::string(file.source->text()) : toJson(*values.node())),
      .applier = options_.common.applier.name.value_or(ApplierName::helm4)};
}

std::vector<Gap> UnusedValues::gapsInCharts() const {
  std::vector<Gap> gaps;
  if (charts_.empty()) return gaps;
  const Scope scope({}, options_);
  for (const std::string& chart : charts_) {
    Listing listing;
    walk(chart, tree_, scope.exclude(), listing, Walk::anyFile);
    for (const FoundFile& file : listing.files) {
      const std::string_view entry = split(pathBelow(file.path, chart), '/').front();
      const bool isNotValues = isAmong(entry, {"values.yaml", "Chart.yaml", "requirements.yaml", "templates", "charts",
                                               "crds", "ci", "tests", "unittests", "examples", "docs"});
      if (isNotValues || !isDataFileName(file.path)) continue;
      auto gap = gapFor(tree_.documentsOf(file.path));
      if (gap && !isReadByTemplates(chart, entry, tree_)) gaps.push_back(std::move(*gap));
    }
  }
  return gaps;
}

bool UnusedValues::fitsSomeChart(const Node& values) const {
  std::call_once(read_, [this] {
    for (const std::string& chart : charts_) {
      auto& keys = keys_.emplace_back(std::set<std::string, std::less<>>{"global"});
      const Manifest defaults = tree_.documentsOf(joinPath(chart, "values.yaml"));
      for (const Node& member : firstDocument(defaults).members()) keys.emplace(member.key());
      for (const Dependency& dependency : dependenciesOf(tree_, chart))
        keys.insert(dependency.alias.empty() ? dependency.name : dependency.alias);
    }
  });
  return std::ranges::any_of(keys_, [&](const auto& keys) {
    return std::ranges::all_of(values.children(), [&](const Node& member) { return keys.contains(member.key()); });
  });
}

}  // namespace preroll::targets
