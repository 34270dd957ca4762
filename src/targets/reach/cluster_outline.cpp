#include "targets/reach/cluster_outline.h"

#include <algorithm>

#include "support/text.h"
#include "system/git.h"
#include "targets/discovery/walk.h"

namespace preroll::targets {
namespace {

class ClusterSurvey {
 public:
  ClusterSurvey(const RenderJob& job, const Tree& tree, const LoadOptions& options)
      : job_(job),
        tree_(tree),
        options_(options),
        top_(repositoryAround(absolutePath(job.spec.path))),
        kustomizations_(tree) {}

  std::optional<Outline> run() {
    const auto hasKustomization = [&](const std::string& file) {
      return options_.selection->read(tree_.textOf(file))->hasKustomization;
    };
    if (top_.empty() || std::ranges::none_of(job_.references.resources, hasKustomization)) return std::nullopt;
    addOverlay(job_.references);
    // A folder may give a variable a further value, and so a path a further meaning.
    for (std::size_t known = 0; isSure_ && known != outline_.manifests.size();) {
      known = outline_.manifests.size();
      for (const std::string& path : std::set(paths_)) {
        for (const std::string& folder : meaningsOf(path, {})) addFolder(folder);
      }
    }
    const auto hasPath = [](const auto& kustomization) { return kustomization.second; };
    if (!isSure_ || !hasFoundFolder_ || !std::ranges::all_of(hasPath_, hasPath)) return std::nullopt;
    return std::move(outline_);
  }

 private:
  /// The text with each value that its variables are given anywhere in the cluster. `open` are those being filled in,
  /// which a value may hand on.
  std::set<std::string> meaningsOf(const std::string& text, std::set<std::string> open) {
    constexpr std::size_t mostMeanings = 64;
    const std::string name(variableIn(text));
    if (!hasVariable(text)) return {text};
    const std::string variable = "${" + name + '}';
    if (!open.insert(name).second) return {};
    std::set<std::string> meanings;
    for (const std::string& value : valuesOf(name)) {
      for (const std::string& meant : meaningsOf(value, open)) {
        std::string filled = text;
        replaceAll(filled, variable, meant);
        if (filled != text) meanings.merge(meaningsOf(filled, open));
      }
    }
    isSure_ = isSure_ && !meanings.empty() && meanings.size() <= mostMeanings;
    return isSure_ ? meanings : std::set<std::string>();
  }

  std::set<std::string> valuesOf(const std::string& name) {
    std::set<std::string> values;
    if (const auto given = job_.spec.variables.find(name); given != job_.spec.variables.end())
      values.insert(given->second);
    for (const Reading* reading : outline_.manifests) {
      const std::set<std::string>& some = reading->valuesOf(name);
      values.insert(some.begin(), some.end());
      // An alias, a block or a Secret does not spell its value out.
      if (some.contains("") || (!some.empty() && Outline{.manifests = {reading}}.mayHoldKind("Secret")))
        isSure_ = false;
    }
    return values;
  }

  void addFolder(const std::string& path) {
    if (path.starts_with('*')) isSure_ = false;  // an alias
    const std::string absolute = joinPath(top_, "./" + path);
    if (!isWithin(absolute, top_) || !folders_.insert(absolute).second) return;
    const std::string folder = relativePath(absolute);
    if (!isFolder(tree_.onDisk(folder))) return;
    hasFoundFolder_ = true;
    if (kustomizations_.in(folder) != nullptr) return addOverlay(kustomizations_.allReferences(folder));
    Listing listing;
    walk(folder, tree_, {}, listing, Walk::anyEntry);
    for (const FoundFile& file : listing.files) {
      if (isKustomizationName(baseNameOf(file.path)))
        addOverlay(kustomizations_.allReferences(std::string(parentOf(file.path))));
      if (isDataFileName(baseNameOf(file.path))) addFile(file.path, true);
    }
  }

  void addOverlay(const References& references) {
    isSure_ = isSure_ && !references.mayReadMore && !references.usesHelm;
    for (const std::string& file : references.files) addFile(file, std::ranges::count(references.resources, file) > 0);
  }

  void addFile(const std::string& file, bool isResource) {
    if (!isSure_ || !outline_.clusterFiles.insert(absolutePath(file)).second) return;
    const Reading& reading = *outline_.manifests.emplace_back(options_.selection->read(tree_.textOf(file)));
    outline_.addToDigest(std::hash<std::string>()(file) + reading.digest);
    isSure_ = !reading.hasApplication && !reading.mentions("/spec/path") && !reading.mentions("spec.path") &&
              !(reading.hasKustomization && reading.mentions("components"));
    if (reading.hasKustomization || isKustomizationName(baseNameOf(file)))
      paths_.insert(reading.paths().begin(), reading.paths().end());
    for (const Reading::Written& object : reading.objects()) {
      if (isAmong(object.kind, {"ArtifactGenerator", "ResourceSet"})) isSure_ = false;
      // Without a path, one applies the whole repository. A patch may give it one.
      if (object.apiVersion.starts_with("kustomize.toolkit.fluxcd.io/") && (isResource || object.hasPath))
        hasPath_[object.name] = hasPath_[object.name] || object.hasPath;
    }
  }

  const RenderJob& job_;
  const Tree& tree_;
  const LoadOptions& options_;
  const std::string top_;
  Kustomizations kustomizations_;
  Outline outline_;
  std::set<std::string> paths_;          ///< As written.
  std::set<std::string> folders_;        ///< Those that have been added.
  std::map<std::string, bool> hasPath_;  ///< For each Kustomization, by its name.
  bool hasFoundFolder_ = false;
  bool isSure_ = true;
};

}  // namespace

void requireCluster(const RenderJob& job, const Tree& tree, const LoadOptions& options) {
  const Selection* selection = options.selection.get();
  if (selection == nullptr || !selection->leavesOutClusters ||
      selection->insistsOn(job.spec.name, job.references.files))
    return;
  // Any of these may bring in objects that are not in the repository's text.
  if (options.allowNetwork || !options.sources.empty() || !job.spec.cluster.empty()) return;
  std::optional<Outline> cluster = ClusterSurvey(job, tree, options).run();
  const auto hasChanged = [&](const std::string& file) { return selection->changedFiles.contains(file); };
  if (cluster && std::ranges::none_of(cluster->clusterFiles, hasChanged)) throw LeftOut(std::move(*cluster));
}

}  // namespace preroll::targets
