#include "targets/render/helm/chart_store.h"

#include <re2/re2.h>

#include "support/format.h"
#include "support/text.h"
#include "system/archive.h"
#include "targets/render/helm/evaluate.h"
#include "targets/render/render.h"

namespace preroll::targets {
namespace {

constexpr const char* versionPattern = R"(v?\d+\.\d+\.\d+(?:[-+][\w.+-]*)?)";

bool isSingleVersion(const std::string& text) {
  static const RE2 pattern(versionPattern);
  return RE2::FullMatch(text, pattern);
}

std::string_view withoutV(std::string_view version) { return version.substr(version.starts_with('v') ? 1 : 0); }

void addChartsBelow(const Tree& tree, const std::string& folder, int depth, std::vector<ChartCopy>& copies) {
  constexpr int deepestFolder = 16;
  if (auto copy = chartAt(tree, folder)) copies.push_back(std::move(*copy));
  if (depth == deepestFolder || !isFolder(tree.onDisk(folder))) return;
  for (const FolderEntry& entry : listFolder(tree.onDisk(folder), folder)) {
    // A link may lead to a chart, but is not searched: it may lead back up.
    addChartsBelow(tree, joinPath(folder, entry.name),
                   entry.type == FolderEntry::Type::link ? deepestFolder : depth + 1, copies);
  }
}

/// Empty if helm has no answer. That it is not installed is said when a chart is rendered.
std::string askHelm(std::vector<std::string> words, const LoadOptions& options) {
  if (!isInstalled("helm")) return "";
  words.insert(words.begin(), "helm");
  return runProgram({.words = std::move(words), .timeout = options.renderTimeout}).out;
}

std::string_view withoutFinalSlash(std::string_view url) { return url.substr(0, url.find_last_not_of('/') + 1); }

/// The name under which `helm repo add` has stored a repository, with its login; empty if it has not.
std::string addedNameOf(std::string_view repository, const LoadOptions& options) {
  if (repository.starts_with('@')) return std::string(repository.substr(1));
  if (repository.starts_with("alias:")) return std::string(repository.substr(repository.find(':') + 1));
  const Manifest added = parseDocuments("", askHelm({"repo", "list", "--output=json"}, options));
  for (const Field entry : firstDocument(added).items()) {
    if (withoutFinalSlash(entry["url"].string()) == withoutFinalSlash(repository)) return writtenText(entry["name"]);
  }
  return "";
}

}  // namespace

std::optional<ChartCopy> chartAt(const Tree& tree, const std::string& path) {
  ChartCopy copy{.onDisk = tree.onDisk(path)};
  const bool isArchive = (path.ends_with(".tgz") || path.ends_with(".chart")) && isRegularFile(copy.onDisk);
  // Helm names an archive after its chart, which spares opening the hundreds that a store may hold.
  static const RE2 packaged(fmt::format(R"((.+?)-({})\.tgz)", versionPattern));
  if (isArchive && RE2::FullMatch(std::string(baseNameOf(path)), packaged, &copy.name, &copy.version)) return copy;

  const Manifest metadata = isArchive ? parseDocuments(path, textInArchive(copy.onDisk, "Chart.yaml"))
                                      : tree.documentsOf(joinPath(path, "Chart.yaml"));
  copy.name = writtenText(firstDocument(metadata)["name"]);
  copy.version = writtenText(firstDocument(metadata)["version"]);
  if (!isArchive) copy.folder = path;
  return copy.name.empty() ? std::nullopt : std::optional(copy);
}

std::vector<ChartCopy> chartsIn(const Tree& tree, const std::string& folder) {
  std::vector<ChartCopy> copies;
  if (!isFolder(tree.onDisk(folder))) return copies;
  for (const FolderEntry& entry : listFolder(tree.onDisk(folder), folder)) {
    if (entry.name.starts_with('_') || entry.name.starts_with('.')) continue;
    if (auto copy = chartAt(tree, joinPath(folder, entry.name))) copies.push_back(std::move(*copy));
  }
  return copies;
}

std::string ChartStore::pinnedVersion(const Dependency& dependency) {
  if (isSingleVersion(dependency.range)) return dependency.range;
  // A lock that the range has left behind pins nothing.
  return dependency.locked.empty() ? "" : newestVersion({dependency.locked}, dependency.range, options_);
}

std::optional<ChartCopy> ChartStore::newestAmong(std::span<const ChartCopy> copies, const std::string& name,
                                                 const std::string& range) {
  std::set<std::string> versions;
  for (const ChartCopy& copy : copies) {
    if (copy.name == name) versions.insert(copy.version);
  }
  const std::string newest = newestVersion(versions, range, options_);
  const auto found =
      std::ranges::find_if(copies, [&](const ChartCopy& copy) { return copy.name == name && copy.version == newest; });
  return newest.empty() || found == copies.end() ? std::nullopt : std::optional(*found);
}

std::optional<ChartCopy> ChartStore::findSibling(const std::string& chart, const std::string& name,
                                                 const std::string& range) {
  const std::string parent = joinPath(chart, "..");
  const auto found = newestAmong(listed(parent, [&] { return chartsIn(tree_, parent); }), name, range);
  // A chart may wrap another of its own name.
  return found && realPath(found->onDisk) != realPath(tree_.onDisk(chart)) ? found : std::nullopt;
}

// No normal path is spelt like the keys of these two.
std::span<const ChartCopy> ChartStore::given() {
  return listed("given/", [&] {
    std::vector<ChartCopy> copies;
    for (const std::string& folder : options_.charts) addChartsBelow(tree_, folder, 0, copies);
    for (const std::string& folder : tree_.isCopy() ? options_.charts : std::vector<std::string>())
      addChartsBelow({}, folder, 0, copies);
    return copies;
  });
}

std::span<const ChartCopy> ChartStore::cached() {
  return listed("cached/", [&] {
    const std::string settings = options_.renders->outputOf("helm env", [&] { return askHelm({"env"}, options_); });
    std::vector<ChartCopy> copies;
    for (const std::string variable : {"HELM_REPOSITORY_CACHE", "HELM_CONTENT_CACHE"}) {
      if (std::string folder; RE2::PartialMatch(settings, "(?m)^" + variable + R"re(="(/.*)"$)re", &folder))
        addChartsBelow({}, folder, 0, copies);
    }
    return copies;
  });
}

std::optional<ChartCopy> ChartStore::findStored(const std::string& name, const std::string& range) {
  const auto found = newestAmong(given(), name, range);
  return found ? found : newestAmong(cached(), name, range);
}

std::vector<ChartCopy> ChartStore::allStored() {
  std::vector<ChartCopy> copies;
  for (const std::span<const ChartCopy> some : {given(), cached()})
    copies.insert(copies.end(), some.begin(), some.end());
  return copies;
}

ChartCopy ChartStore::fetch(const Dependency& dependency, const std::string& range, const std::string& folder) const {
  makeFolder(folder);
  Invocation pull{.words = {"helm", "pull", "--version=" + range, "--destination=" + folder}};
  const std::string added =
      dependency.repository.starts_with("oci:") ? "" : addedNameOf(dependency.repository, options_);
  if (!added.empty()) {
    runRenderer({.words = {"helm", "repo", "update", "--", added}}, options_, "", "");
    pull.words.insert(pull.words.end(), {"--", added + '/' + dependency.name});
  } else if (dependency.repository.starts_with("http")) {
    pull.words.insert(pull.words.end(), {"--repo=" + dependency.repository, "--", dependency.name});
  } else {
    pull.words.insert(pull.words.end(),
                      {"--", fmt::format("{}/{}", withoutFinalSlash(dependency.repository), dependency.name)});
  }
  runRenderer(std::move(pull), options_, "", "");
  const std::vector<ChartCopy> fetched = chartsIn({}, folder);
  if (fetched.empty()) throw Failure("helm fetched no chart " + dependency.name);
  return fetched.front();
}

std::string newestVersion(const std::set<std::string>& versions, const std::string& range, const LoadOptions& options) {
  if (versions.empty() || isSingleVersion(range)) {
    const auto same =
        std::ranges::find(versions, withoutV(range), [](const std::string& version) { return withoutV(version); });
    return same != versions.end() ? *same : "";
  }
  // Helm itself says what its ranges mean.
  std::string list;
  for (const std::string& version : versions) list += isSingleVersion(version) ? ' ' + jsonString(version) : "";
  const std::string choice = "{{ $best := \"\" }}{{ range list" + list + " }}{{ if semverCompare " +
                             jsonString(range.empty() ? ">=0.0.0-0" : range) +
                             " . }}{{ if eq ((semver .).Compare (semver (default . $best))) 0 1 }}{{ $best = . }}"
                             "{{ end }}{{ end }}{{ end }}newest: {{ quote $best }}";
  try {
    const Manifest answer = parseDocuments("", evaluateWithHelm(choice, "{}", options));
    return writtenText(firstDocument(answer)["newest"]);
  } catch (const Failure&) {
    return "";  // No version is in a range that is malformed.
  }
}

std::span<const ChartCopy> ChartStore::listed(const std::string& key,
                                              const std::function<std::vector<ChartCopy>()>& list) {
  const std::scoped_lock lock(mutex_);
  const auto known = listings_.find(key);
  return known != listings_.end() ? known->second : listings_.emplace(key, list()).first->second;
}

}  // namespace preroll::targets
