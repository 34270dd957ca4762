#include "targets/discovery/discovery.h"

#include <algorithm>
#include <map>

#include "support/format.h"
#include "system/paths.h"
#include "targets/discovery/scope.h"

namespace preroll::targets {
namespace {

class Discoverer {
 public:
  Discoverer(const Tree& tree, const Scope& scope, const LoadOptions& options)
      : tree_(tree), scope_(scope), options_(options), kustomizations_(tree) {}

  Discovery run(std::vector<std::string> paths) {
    if (paths.empty() && options_.targets.empty()) paths.emplace_back(".");
    for (std::size_t index = 0; index < options_.targets.size(); ++index) {
      const std::string& path = options_.targets[index].path;
      if (!path.empty() && scope_.reaches(path)) addDeclared(index);
    }
    for (const std::string& path : paths) addPath(path, listing_);
    addKustomizations();
    addCharts();
    addPlainFiles(paths.size() > 1);
    result_.skipped.insert(result_.skipped.end(), listing_.skipped.begin(), listing_.skipped.end());
    for (RenderJob& job : result_.jobs) {
      if (!job.declared) job.partOf = scope_.declaredAround(job.spec.path);
      if (!job.partOf) continue;
      job.spec.applier = options_.targets[*job.partOf].applier;
      job.spec.variables = options_.targets[*job.partOf].variables;
    }
    if (result_.sawFolder && paths.size() <= 1) result_.folder = paths.empty() ? "." : normalPath(paths.front());
    return std::move(result_);
  }

 private:
  std::string absolute(std::string_view path) const { return scope_.absolute(path); }
  bool isChart(const std::string& folder) const { return isRegularFile(tree_.onDisk(joinPath(folder, "Chart.yaml"))); }

  void addPath(const std::string& given, Listing& listing) {
    if (given == "-") {
      listing.files.push_back({"<stdin>", "-", true});
      return;
    }
    std::string path = normalPath(given);
    if (tree_.isCopy() && !exists(tree_.onDisk(given))) return;
    const std::string folder(parentOf(path));
    const std::string_view name = baseNameOf(path);
    const bool standsForFolder =
        name == "Chart.yaml" || (isKustomizationName(name) && kustomizations_.in(folder) != nullptr);
    if (standsForFolder && exists(tree_.onDisk(path))) {
      (name == "Chart.yaml" ? listing.charts : listing.kustomizations).push_back(name == "Chart.yaml" ? folder : path);
      requested_.insert(folder);
    } else if (isFolder(tree_.onDisk(given))) {
      result_.sawFolder = true;
      if (name == "templates" && isChart(folder)) path = folder;
      requested_.insert(path);
      result_.walked.push_back(path);
      walk(path, tree_, scope_.exclude(), listing);
    } else {
      listing.files.push_back({std::move(path), tree_.onDisk(given), true});
    }
  }

  void addDeclared(std::size_t index) {
    TargetSpec spec = options_.targets[index];
    spec.path = normalPath(spec.path);
    if (!exists(tree_.onDisk(spec.path))) throw Failure(fmt::format("target {}: there is no {}", spec.name, spec.path));
    result_.sawFolder = true;
    claimed_.insert(absolute(spec.path));
    for (const std::string& values : spec.values) claimed_.insert(absolute(values));

    if (isChart(spec.path)) {
      result_.jobs.push_back({Renderer::helm, spec, joinPath(spec.path, "Chart.yaml"), index, true});
    } else if (spec.values.size() > options_.common.values.size()) {
      throw Failure(fmt::format("target {} has values, but {} is no chart", spec.name, spec.path));
    } else if (kustomizations_.in(spec.path) != nullptr) {
      addOverlay(spec, index);
    } else {
      Listing own;
      addPath(spec.path, own);
      listing_.charts.insert(listing_.charts.end(), own.charts.begin(), own.charts.end());
      listing_.kustomizations.insert(listing_.kustomizations.end(), own.kustomizations.begin(),
                                     own.kustomizations.end());
      listing_.skipped.insert(listing_.skipped.end(), own.skipped.begin(), own.skipped.end());
      result_.plain.push_back({std::move(own.files), spec, index});
    }
  }

  void addOverlay(const TargetSpec& spec, std::optional<std::size_t> declared) {
    RenderJob job{Renderer::kustomize,
                  spec,
                  kustomizations_.in(spec.path)->file,
                  declared,
                  declared || requested_.contains(spec.path),
                  kustomizations_.allReferences(spec.path)};
    for (const std::string& folder : job.references.folders) builtOn_.insert(absolute(folder));
    for (const std::string& file : job.references.files) renderedFiles_.insert(absolute(file));
    result_.jobs.push_back(std::move(job));
  }

  /// A kustomization is a target unless it is a component or another builds on it.
  void addKustomizations() {
    auto& folders = result_.kustomizationFolders;
    for (const std::string& file : listing_.kustomizations) {
      const std::string folder(parentOf(file));
      if (kustomizations_.in(folder) != nullptr) {
        folders.insert(folder);
      } else {
        listing_.files.push_back({file, tree_.onDisk(file)});
      }
    }
    for (const std::string& folder : folders) {
      const References all = kustomizations_.allReferences(folder);
      if (kustomizations_.in(folder)->isComponent) {
        for (const std::string& file : all.files) componentFiles_.insert(absolute(file));
      } else if (std::ranges::count(all.folders, folder) > 0) {
        requested_.insert(folder);  // a loop, which has no top: kustomize will report it
      } else {
        for (const std::string& base : all.folders) builtOn_.insert(absolute(base));
      }
    }
    for (const std::string& folder : folders) {
      const Kustomization& kustomization = *kustomizations_.in(folder);
      const bool isBase = builtOn_.contains(absolute(folder));
      if (kustomization.isComponent) {
        if (!isBase) result_.skipped.push_back({kustomization.file, "in an unused component"});
      } else if (isBase && !requested_.contains(folder)) {
        result_.bases.push_back(folder);
      } else if (!claimed_.contains(absolute(folder))) {
        addOverlay(options_.specFor(folder), std::nullopt);
      }
    }
    result_.renderedFiles = renderedFiles_.size();
  }

  void addCharts() {
    for (const std::string& chart : listing_.charts) {
      if (builtOn_.contains(absolute(chart)) || !claimed_.insert(absolute(chart)).second) continue;
      const std::string file = joinPath(chart, "Chart.yaml");
      const Manifest metadata = tree_.documentsOf(file);
      if (firstDocument(metadata)["type"].string() == "library") {
        result_.skipped.push_back({chart, "library chart"});
      } else {
        addChart({Renderer::helm, options_.specFor(chart), file, {}, requested_.contains(chart)});
      }
    }
  }

  /// As chart-testing does, tries each ci/*-values.yaml of a chart that is given no values.
  void addChart(RenderJob job) {
    const std::string folder = joinPath(job.spec.path, "ci");
    const bool tries = !job.spec.overridesValues() && isFolder(tree_.onDisk(folder));
    std::vector<RenderJob> trials;
    for (const FolderEntry& entry : tries ? listFolder(tree_.onDisk(folder), folder) : std::vector<FolderEntry>()) {
      const std::string values = joinPath(folder, entry.name);
      if (!entry.name.ends_with("-values.yaml") || scope_.excludes(values, false)) continue;
      RenderJob& trial = trials.emplace_back(job);
      trial.isTrial = true;
      trial.requested = false;
      trial.spec.name = values;
      trial.spec.values = {values};
    }
    job.hasTrials = !trials.empty();
    result_.jobs.push_back(std::move(job));
    std::ranges::move(trials, std::back_inserter(result_.jobs));
  }

  /// Files that lie in a declared target stay apart from the rest, since its gates hold for them.
  void addUndeclared(std::vector<FoundFile> files) {
    if (options_.targets.empty()) return result_.plain.push_back({std::move(files), options_.common});
    std::map<std::optional<std::size_t>, std::vector<FoundFile>> byTarget;
    for (FoundFile& file : files) {
      auto& group = byTarget[file.onDisk == "-" ? std::nullopt : scope_.declaredAround(file.path)];
      group.push_back(std::move(file));
    }
    for (auto& [index, group] : byTarget) {
      result_.plain.push_back(
          {std::move(group), index ? options_.targets[*index] : options_.common, index, index.has_value()});
    }
  }

  void addPlainFiles(bool mayRepeat) {
    if (mayRepeat || !result_.plain.empty()) {
      std::set<std::string> seen;
      for (const PlainGroup& declared : result_.plain) {
        for (const FoundFile& file : declared.files) seen.insert(absolute(file.path));
      }
      std::erase_if(listing_.files, [&](const FoundFile& file) { return !seen.insert(absolute(file.path)).second; });
    }
    addUndeclared(std::move(listing_.files));
    if (claimed_.empty() && result_.kustomizationFolders.empty()) return;
    for (PlainGroup& group : result_.plain) {
      std::erase_if(group.files, [&](const FoundFile& file) {
        const std::string path = absolute(file.path);
        if (file.named) return false;
        if (renderedFiles_.contains(path) || claimed_.contains(path)) return true;
        if (componentFiles_.contains(path)) result_.skipped.push_back({file.path, "in an unused component"});
        return componentFiles_.contains(path);
      });
    }
  }

  const Tree& tree_;
  const Scope& scope_;
  const LoadOptions& options_;
  Kustomizations kustomizations_;

  Listing listing_;
  Discovery result_;
  std::set<std::string> requested_;  ///< Folders, as spelled. The sets below hold absolute paths.
  std::set<std::string> claimed_;    ///< Folders that are targets already, and their values files.
  std::set<std::string> builtOn_;
  std::set<std::string> renderedFiles_;
  std::set<std::string> componentFiles_;
};

}  // namespace

Discovery discover(const Tree& tree, const std::vector<std::string>& paths, const LoadOptions& options) {
  const Scope scope(paths, options);
  return Discoverer(tree, scope, options).run(paths);
}

}  // namespace preroll::targets
