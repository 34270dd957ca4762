#include "targets/discovery/kustomizations.h"

#include <algorithm>
#include <set>

#include "support/text.h"
#include "system/paths.h"

namespace preroll::targets {
namespace {

bool looksRemote(std::string_view reference) {
  const std::string text = lowercase(reference);
  const std::string_view first = std::string_view(text).substr(0, text.find('/'));
  if (text.starts_with("file://")) return false;
  return first.find_first_of(":@") != std::string_view::npos || first == "github.com";
}

/// Collects the paths in one kustomization.
struct Collector {
  const Tree& tree;
  const std::string& folder;
  References references;

  void addKustomization(const Field& root) {
    // kustomize takes its keys in any case.
    references.mayReadMore =
        std::ranges::any_of(root.members(), [](const Node& member) { return !isKustomizationKey(member.key()); });
    for (const char* key : {"patches", "patchesStrategicMerge", "patchesJson6902", "replacements", "configMapGenerator",
                            "secretGenerator", "openapi", "configurations", "crds", "helmCharts"}) {
      if (root[key]) addPathsIn(*root[key].node(), key);
    }
    // kustomize names a missing patch only after its whole configuration, which may be secret and is cut off.
    for (const char* key : {"patches", "patchesJson6902", "patchesStrategicMerge", "replacements"}) {
      for (const Field item : root[key].items()) noteIfMissing(item["path"].string(item.string()));
    }
    for (const char* key : {"transformers", "generators", "validators"}) {
      for (const Node& item : root[key].items()) addPlugin(item.text());
    }
    // A later component overrides an earlier one, and any component the resources.
    const auto components = root["components"].items();
    std::for_each(components.rbegin(), components.rend(), [&](const Node& item) { addBase(item.text()); });
    for (const char* key : {"resources", "bases"}) {
      for (const Node& item : root[key].items()) {
        addBase(item.text());
        noteIfMissing(item.text());
      }
    }
    for (const Field chart : root["helmCharts"].items())
      addChart(chart, root["helmGlobals"]["chartHome"].string("charts"));
  }

  void addBase(std::string_view entry) {
    const std::size_t known = references.files.size();
    add(entry);
    if (references.files.size() > known) references.resources.push_back(references.files.back());
    if (looksRemote(entry) && !contains(entry, "\n") && !exists(tree.onDisk(joinPath(folder, entry))))
      references.remoteBases.push_back({references.files.front(), std::string(entry)});
  }

  void noteIfMissing(std::string_view entry) {
    const bool isPath = entry.find_first_of(":\n") == std::string_view::npos && !looksRemote(entry);
    if (isPath && references.missing.empty() && !exists(tree.onDisk(joinPath(folder, entry)))) {
      // What follows = is a value, if a Secret's literal was put among its files.
      references.missing = tree.shown(references.files.front()) + " lists " + quote(entry.substr(0, entry.find('=')));
    }
  }

  void addPathsIn(const Node& node, std::string_view key) {
    // Below these, the keys are the user's own.
    if (isAmong(key, {"valuesInline", "ValuesInline", "options", "metadata", "labels", "annotations"})) return;
    for (const Node& child : node.children()) addPathsIn(child, node.isMap() ? child.key() : key);
    if (isAmong(key, {"Path", "Paths", "Files", "Env", "Envs", "ValuesFile"})) references.mayReadMore = true;
    if (key == "files" && node.isString()) {
      add(node.text().substr(node.text().find('=') + 1));
    } else if (key == "envs") {
      add(node.text());
      noteIfMissing(node.text());
    } else if (isAmong(key, {"path", "paths", "env", "valuesFile", "additionalValuesFiles", "crds", "configurations",
                             "patchesStrategicMerge"})) {
      add(node.text());
    }
  }

  /// A plugin's configuration, in a file or in place, names files too.
  void addPlugin(std::string_view entry) {
    add(entry);
    // The configurations that a folder builds name their files from here.
    if (isFolder(tree.onDisk(joinPath(folder, entry)))) references.mayReadMore = true;
    const bool inPlace = entry.find('\n') != std::string_view::npos;
    const Manifest plugins =
        inPlace ? parseDocuments("", std::string(entry)) : tree.documentsOf(joinPath(folder, entry));
    for (const Node* plugin : plugins.documents) addPathsIn(*plugin, "");
  }

  void addChart(const Field& chart, std::string_view home) {
    references.usesHelm = true;
    // kustomize hands these to helm as words of their own.
    for (const char* key : {"name", "releaseName", "repo"}) {
      if (chart[key].string().starts_with('-'))
        references.refusal = tree.shown(references.files.front()) + " has a chart whose " + key + " starts with a dash";
    }
    references.setsKubeVersion = references.setsKubeVersion || chart["kubeVersion"];
    const std::string name(chart["name"].string());
    const bool pinned = chart["repo"] && chart["version"];
    const std::string path = joinPath(
        joinPath(folder, home), pinned ? name + '-' + std::string(chart["version"].node()->text()) + '/' + name : name);
    if (isFolder(tree.onDisk(path))) {
      references.folders.push_back(path);
      references.charts.push_back(path);
      references.leavesFolder = references.leavesFolder || !isWithin(path, folder);
    } else if (chart["repo"]) {
      references.fetchesChart = true;
      if (references.remote.empty()) references.remote = "the chart " + name;
    }
  }

  void add(std::string_view reference) {
    if (reference.empty() || reference.find('\n') != std::string_view::npos) return;
    std::string path = joinPath(folder, reference);
    if (reference.starts_with("file://")) {
      references.absent.emplace_back(reference.substr(reference.find('/') + 2));
      references.mayReadMore = true;
    }
    if (isFolder(tree.onDisk(path))) {
      references.folders.push_back(std::move(path));
    } else if (exists(tree.onDisk(path))) {
      references.leavesFolder = references.leavesFolder || !isWithin(path, folder);
      references.files.push_back(std::move(path));
    } else if (!looksRemote(reference)) {
      references.absent.push_back(std::move(path));
    } else if (references.remote.empty()) {
      references.remote = shownAddress(reference);
    }
  }
};

std::shared_ptr<const Kustomization> kustomizationOf(const Tree& tree, const std::string& file, const Field& root) {
  const std::string folder(parentOf(file));
  Collector collector{tree, folder, {.files = {file}}};
  collector.addKustomization(root);
  return std::make_shared<Kustomization>(
      Kustomization{file, root["kind"].string() == "Component", std::move(collector.references)});
}

std::shared_ptr<const Kustomization> readKustomization(const Tree& tree, const std::string& folder) {
  for (const char* name : {"kustomization.yaml", "kustomization.yml", "Kustomization"}) {
    const std::string file = joinPath(folder, name);
    if (!isRegularFile(tree.onDisk(file))) continue;
    const Manifest manifest = tree.documentsOf(file);
    const Field root = firstDocument(manifest);
    if (root["apiVersion"].string().starts_with("kustomize.toolkit.fluxcd.io/")) continue;
    return kustomizationOf(tree, file, root);
  }
  return nullptr;
}

}  // namespace

bool isKustomizationKey(std::string_view key, bool inAnyCase) {
  constexpr std::string_view keys =
      " apiVersion kind metadata openapi namePrefix nameSuffix namespace commonLabels labels commonAnnotations "
      "patchesStrategicMerge patchesJson6902 patches images imageTags replacements replicas vars sortOptions resources "
      "components crds bases configMapGenerator secretGenerator helmGlobals helmCharts helmChartInflationGenerator "
      "generatorOptions configurations generators transformers validators buildMetadata ";
  const std::string word = ' ' + std::string(key) + ' ';
  return inAnyCase ? contains(lowercase(keys), lowercase(word)) : contains(keys, word);
}

std::string_view shownAddress(std::string_view address) {
  address = address.substr(0, address.find('?'));
  return address.substr(address.substr(0, address.find('/', address.find("//") + 2)).rfind('@') + 1);
}

const Kustomization* Kustomizations::in(const std::string& folder) {
  const auto [entry, isNew] = byFolder_.try_emplace(folder);
  if (!isNew) return entry->second.get();
  Tree::Memory& memory = *tree_.memory;
  std::unique_lock lock(memory.mutex);
  if (const auto known = memory.kustomizations.find(folder); known != memory.kustomizations.end()) {
    entry->second = known->second;
    return entry->second.get();
  }
  lock.unlock();
  entry->second = readKustomization(tree_, folder);
  lock.lock();
  // What it lacks may yet be written into a copy of a revision.
  if (entry->second && (!tree_.isCopy() || entry->second->references.absent.empty()))
    memory.kustomizations.emplace(folder, entry->second);
  return entry->second.get();
}

void Kustomizations::replace(const std::string& file, const Field& root) {
  byFolder_[std::string(parentOf(file))] = kustomizationOf(tree_, file, root);
}

References Kustomizations::allReferences(const std::string& folder) {
  References all;
  std::set<std::string> visited;
  std::vector<std::string> pending = {folder};
  while (!pending.empty()) {
    const std::string next = std::move(pending.back());
    pending.pop_back();
    // By real path, since a link can give one folder names without end.
    const Kustomization* kustomization = visited.insert(tree_.real(next)).second ? in(next) : nullptr;
    if (kustomization == nullptr) continue;
    const References& own = kustomization->references;
    all.files.insert(all.files.end(), own.files.begin(), own.files.end());
    all.folders.insert(all.folders.end(), own.folders.begin(), own.folders.end());
    all.absent.insert(all.absent.end(), own.absent.begin(), own.absent.end());
    pending.insert(pending.end(), own.folders.rbegin(), own.folders.rend());
    if (all.remote.empty()) all.remote = own.remote;
    all.remoteBases.insert(all.remoteBases.end(), own.remoteBases.begin(), own.remoteBases.end());
    all.resources.insert(all.resources.end(), own.resources.begin(), own.resources.end());
    if (all.refusal.empty()) all.refusal = own.refusal;
    if (all.missing.empty()) all.missing = own.missing;
    all.charts.insert(all.charts.end(), own.charts.begin(), own.charts.end());
    all.usesHelm = all.usesHelm || own.usesHelm;
    all.fetchesChart = all.fetchesChart || own.fetchesChart;
    all.setsKubeVersion = all.setsKubeVersion || own.setsKubeVersion;
    all.mayReadMore = all.mayReadMore || own.mayReadMore;
    all.leavesFolder = all.leavesFolder || own.leavesFolder;
  }
  return all;
}

}  // namespace preroll::targets
