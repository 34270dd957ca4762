#include <algorithm>
#include <set>

#include "support/format.h"
#include "system/cleanup.h"
#include "system/paths.h"
#include "targets/render/render.h"
#include "targets/render/source_map.h"
#include "targets/render/substitute.h"

namespace preroll::targets {
namespace {

constexpr std::string_view localScheme = "file://";
constexpr int deepestDependency = 10;

struct Dependency {
  std::string name;
  std::string version;
  std::string repository;

  bool operator==(const Dependency&) const = default;
};

std::vector<Dependency> dependenciesOf(const Tree& tree, const std::string& chart) {
  std::vector<Dependency> dependencies;
  for (const char* file : {"Chart.yaml", "requirements.yaml"}) {
    const Manifest manifest = tree.documentsOf(joinPath(chart, file));
    for (const Field item : firstDocument(manifest)["dependencies"].items()) {
      dependencies.push_back({std::string(baseNameOf(item["name"].string())),
                              item["version"] ? std::string(item["version"].node()->text()) : "",
                              std::string(item["repository"].string())});
    }
  }
  return dependencies;
}

/// The folder or archive in a chart's charts/ that holds a dependency; empty if none does.
std::string vendoredCopy(const std::string& chartOnDisk, const Dependency& dependency) {
  const std::string charts = chartOnDisk + "/charts";
  if (!isFolder(charts)) return "";
  for (const auto& [file, type] : listFolder(charts, "its charts folder")) {
    const std::string path = joinPath(charts, file);
    const Manifest metadata = Tree().documentsOf(path + "/Chart.yaml");
    const std::size_t version = dependency.name.size() + 1;
    const bool isArchive = file.starts_with(dependency.name + '-') && file.ends_with(".tgz") &&
                           file.find_first_of("v0123456789", version) == version;
    if (isArchive || firstDocument(metadata)["name"].string() == dependency.name) return path;
  }
  return "";
}

/// Gives helm a chart with all its dependencies, without writing to the user's folders.
class Staging {
 public:
  Staging(const Tree& tree, const LoadOptions& options) : tree_(tree), options_(options) {}

  /// The chart itself if it lacks nothing; otherwise a completed copy.
  std::string complete(const std::string& chart) {
    if (missingFrom(chart).empty()) return tree_.onDisk(chart);
    const std::string copy = folder_.emplace().path() + "/chart";
    stage(chart, copy, 0);
    return copy;
  }

 private:
  std::vector<Dependency> missingFrom(const std::string& chart) const {
    std::vector<Dependency> dependencies = dependenciesOf(tree_, chart);
    std::erase_if(dependencies, [&](const Dependency& d) { return !vendoredCopy(tree_.onDisk(chart), d).empty(); });
    return dependencies;
  }

  void stage(const std::string& chart, const std::string& copy, int depth) {
    if (depth > deepestDependency) throw Failure("its local dependencies form a loop");
    if (!isRegularFile(tree_.onDisk(joinPath(chart, "Chart.yaml")))) throw Failure("there is no chart in " + chart);
    copyPath(tree_.onDisk(chart), copy);
    for (const Dependency& dependency : missingFrom(chart)) {
      if (dependency.repository.starts_with(localScheme)) {
        stage(joinPath(chart, dependency.repository.substr(localScheme.size())),
              fmt::format("{}/charts/local-{}", copy, dependency.name), depth + 1);
      } else if (!borrow(chart, dependency, copy) && !dependency.repository.empty()) {
        fetch(dependency, copy);
      }
    }
  }

  /// Archives are seldom committed, but the working tree's serves a revision that asks for the same one.
  bool borrow(const std::string& chart, const Dependency& dependency, const std::string& copy) const {
    const std::string archive = tree_.isCopy() ? vendoredCopy(chart, dependency) : "";
    if (archive.empty() || std::ranges::count(dependenciesOf({}, chart), dependency) == 0) return false;
    copyPath(archive, joinPath(copy + "/charts", baseNameOf(archive)));
    return true;
  }

  void fetch(const Dependency& dependency, const std::string& copy) const {
    if (!options_.allowNetwork) throw NeedsNetwork("the chart " + dependency.name);
    makeFolder(copy + "/charts");
    Invocation command{
        .words = {"helm", "pull", "--version=" + dependency.version, "--destination=" + copy + "/charts"}};
    std::string_view repository = dependency.repository;
    if (repository.starts_with("http")) {
      command.words.insert(command.words.end(), {"--repo=" + dependency.repository, "--", dependency.name});
    } else {
      // An OCI registry, or a repository by the name that it was added under.
      if (repository.starts_with('@')) repository.remove_prefix(1);
      if (repository.starts_with("alias:")) repository.remove_prefix(6);
      if (repository.ends_with('/')) repository.remove_suffix(1);
      command.words.insert(command.words.end(), {"--", fmt::format("{}/{}", repository, dependency.name)});
    }
    runRenderer(std::move(command), options_, "", "");
  }

  const Tree& tree_;
  const LoadOptions& options_;
  std::optional<TemporaryFolder> folder_;
};

bool refersToNetwork(const Node& schema) {
  const bool isReference = schema.key() == "$ref" && schema.text().starts_with("http");
  return isReference || std::ranges::any_of(schema.children(), refersToNetwork);
}

std::string releaseName(const RenderJob& job, const Tree& tree) {
  if (!job.spec.release.empty()) return job.spec.release;
  const Manifest metadata = tree.documentsOf(job.file);
  const std::string name = job.declared ? job.spec.name : std::string(firstDocument(metadata)["name"].string());
  const bool fits = !name.empty() && name.size() <= 53 && name.front() >= 'a' && name.back() != '-' &&
                    name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
  return fits ? name : "release-name";
}

}  // namespace

std::vector<std::string> foldersOfChart(const std::string& chart, const Tree& tree) {
  std::vector<std::string> folders = {chart};
  std::set<std::string> seen = {realPath(tree.onDisk(chart))};
  for (std::size_t next = 0; next < folders.size(); ++next) {
    for (const Dependency& dependency : dependenciesOf(tree, folders[next])) {
      if (!dependency.repository.starts_with(localScheme)) continue;
      std::string folder = joinPath(folders[next], dependency.repository.substr(localScheme.size()));
      if (seen.insert(realPath(tree.onDisk(folder))).second) folders.push_back(std::move(folder));
    }
  }
  return folders;
}

Manifest renderChart(const RenderJob& job, const Tree& tree, const LoadOptions& options) {
  const TargetSpec& spec = job.spec;
  for (const std::string& values : spec.values) {
    if (!exists(tree.onDisk(values))) throw Failure("there is no values file " + values);
  }
  Staging staging(tree, options);
  const std::string chart = staging.complete(spec.path);

  // Without --namespace, the output would depend on the user's kubeconfig.
  Invocation command{
      .words = {"helm", "template", "--include-crds", "--namespace=" + (spec.ns.empty() ? "default" : spec.ns)}};
  const std::string& version = spec.kubernetesVersion.empty() ? options.kubernetesVersion : spec.kubernetesVersion;
  if (!version.empty()) {
    command.words.push_back("--kube-version=" + version + (std::ranges::count(version, '.') == 1 ? ".0" : ""));
  }
  std::vector<std::string> inputs = {chart};
  for (const std::string& values : spec.values) {
    command.words.push_back("--values=" + asOperand(inputs.emplace_back(tree.onDisk(values))));
  }
  const Manifest schema = tree.documentsOf(joinPath(spec.path, "values.schema.json"));
  if (!options.allowNetwork && !schema.documents.empty() && refersToNetwork(*schema.documents.front())) {
    command.words.emplace_back("--skip-schema-validation");
  }
  command.words.insert(command.words.end(), {"--", releaseName(job, tree), asOperand(chart)});

  const std::string copy = chart == spec.path ? "" : chart;
  Manifest manifest = parseManifest(job.file, runRenderer(std::move(command), options, copy, spec.path, inputs));
  mapToChart(manifest, tree, spec);
  substitute(manifest, options.variables);
  return manifest;
}

}  // namespace preroll::targets
