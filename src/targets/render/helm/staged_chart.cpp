#include "targets/render/helm/staged_chart.h"

#include <re2/re2.h>

#include "api/schema.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"
#include "system/archive.h"
#include "targets/discovery/patterns.h"
#include "targets/discovery/walk.h"
#include "targets/render/helm/chart_store.h"
#include "targets/render/helm/stand_ins.h"
#include "targets/render/render.h"

namespace preroll::targets {
namespace {

constexpr const char* supplyChart =
    "run `helm dependency build`, name a folder that has it with --charts, or pass --allow-network";

/// `isBased` says that an `$id` above has made relative references remote.
bool refersToNetwork(const Node& schema, bool isBased) {
  const std::string_view text = schema.text();
  if (schema.key() == "$ref" && !text.empty()) return text.starts_with("http") || (isBased && !text.starts_with('#'));
  if (schema.key() == "$schema" && text.starts_with("http")) return !contains(text, "//json-schema.org/");
  isBased = isBased || Field(schema)["$id"].string().starts_with("http");
  return std::ranges::any_of(schema.children(), [&](const Node& child) { return refersToNetwork(child, isBased); });
}

/// Some version in a range, for most ranges: the first that it names.
std::string versionIn(const std::string& range) {
  std::string major = "1";
  std::string minor;
  std::string patch;
  RE2::PartialMatch(range, R"((\d+)(?:\.(\d+))?(?:\.(\d+))?)", &major, &minor, &patch);
  return fmt::format("{}.{}.{}", major, minor.empty() ? "0" : minor, patch.empty() ? "0" : patch);
}

/// Those that a template asks for by name. If it may ask for any, all that the chart names anywhere.
std::set<std::string> apisAskedForIn(const std::string& templates, const std::string& settings) {
  static const RE2 apiVersion(R"(([a-z][\w-]*(?:\.[\w-]+)+/v\d\w*))");
  static const RE2 question(R"re(APIVersions(?:\.Has[ (]+(?:printf )?"([\w.-]*/?v\d\w*))?)re");
  std::set<std::string> asked;
  re2::StringPiece rest(templates);
  for (std::string found; RE2::FindAndConsume(&rest, question, &found);) asked.insert(found);
  for (const std::string* text : {&templates, &settings}) {
    rest = asked.contains("") ? re2::StringPiece(*text) : "";
    for (std::string found; RE2::FindAndConsume(&rest, apiVersion, &found);) asked.insert(found);
  }
  std::erase_if(asked, [](const std::string& api) {
    return !contains(groupOf(api), ".") ||
           std::ranges::any_of(api::allKinds(), [&](const api::Kind& kind) { return kind.group == groupOf(api); });
  });
  return asked;
}

class ChartStager {
 public:
  ChartStager(const Tree& tree, const LoadOptions& options, ChartStore& store, const Checkout* bounds,
              StagedChart& staged)
      : tree_(tree), options_(options), store_(store), bounds_(bounds), staged_(staged) {}

  void run(const std::string& chart) {
    // Helm says best what is wrong with a Chart.yaml that gives no name.
    const ChartCopy root = chartAt(tree_, chart).value_or(ChartCopy{.onDisk = tree_.onDisk(chart), .folder = chart});
    staged_.path = joinPath(newFolder(), baseNameOf(absolutePath(chart)));
    stage(root, staged_.path, {root.name}, false, 0);
    if (!callsLookup_) staged_.lookups = std::string();
    if (!options_.selection) return;
    staged_.outline = {.digest = staged_.digest,
                       .templates = {options_.selection->read(templates_)},
                       .settings = {options_.selection->read(settings_)}};
    if (staged_.asksForApis) staged_.apisAskedFor = apisAskedForIn(templates_, settings_);
  }

 private:
  /// `names` are Helm's paths for it, one for each alias. A chart that is `packed` holds all that it will get.
  void stage(const ChartCopy& chart, const std::string& copy, const std::vector<std::string>& names, bool isPacked,
             int depth);
  void stageDependencies(const Tree& tree, const std::string& chart, const std::string& copy,
                         const std::vector<std::string>& names, bool isPacked, int depth);
  void copyFiles(const std::string& from, const std::string& to);
  void copyFile(const std::string& from, const std::string& to, std::string_view inChart);
  std::optional<ChartCopy> resolve(const std::string& chart, const Dependency& dependency,
                                   std::span<const ChartCopy> vendored);
  void stageMissing(const Dependency& dependency, const std::string& copy);
  std::string newFolder();
  /// Throws Failure for an entry of the folder `within` that is a link, and leads out of bounds.
  void confineLink(const std::string& onDisk, const std::string& within) const;

  const Tree& tree_;
  const LoadOptions& options_;
  ChartStore& store_;
  const Checkout* bounds_;
  StagedChart& staged_;
  std::size_t foldersMade_ = 0;
  bool callsLookup_ = false;
  std::string templates_;
  std::string settings_;
};

void ChartStager::confineLink(const std::string& onDisk, const std::string& within) const {
  if (bounds_ == nullptr) return;
  const std::string real = realPath(onDisk);
  if (!isWithin(real, realPath(within)) && !isWithin(real, realPath(bounds_->tree.onDisk(bounds_->top))))
    throw Failure(fmt::format("the link {} in the chart leads out of the repository", quote(baseNameOf(onDisk))));
}

std::string ChartStager::newFolder() {
  if (++foldersMade_ > limits::chartsInRelease)
    throw Failure(fmt::format("it has more dependencies than the limit of {}", limits::chartsInRelease));
  return fmt::format("{}/{}", staged_.scratch.path(), foldersMade_);
}

void ChartStager::stage(const ChartCopy& chart, const std::string& copy, const std::vector<std::string>& names,
                        bool isPacked, int depth) {
  constexpr int deepestDependency = 10;
  if (depth > deepestDependency) throw Failure("its dependencies form a loop");
  // What lies in a temporary folder is no file of the user's.
  const bool isUnpacked = chart.folder.empty() || isWithin(chart.onDisk, staged_.scratch.path());
  for (const std::string& name : names) staged_.folders.byName[name] = isUnpacked ? "" : chart.folder;

  std::string folder = chart.onDisk;
  if (chart.folder.empty()) {
    const std::string unpacked = newFolder();
    unpackArchive(chart.onDisk, unpacked);
    const std::vector<ChartCopy> inside = chartsIn({}, unpacked);
    if (inside.empty()) throw Failure(fmt::format("{} holds no chart", baseNameOf(chart.onDisk)));
    if (inside.front().name != chart.name || inside.front().version != chart.version)
      throw Failure(
          fmt::format("{} holds {} {}", baseNameOf(chart.onDisk), inside.front().name, inside.front().version));
    folder = inside.front().onDisk;
  }
  copyFiles(folder, copy);
  // A chart from --charts may be today's, also on the old side.
  const bool isInTree = !isUnpacked && tree_.onDisk(chart.folder) == chart.onDisk;
  stageDependencies(isInTree ? tree_ : Tree(), isInTree ? chart.folder : folder, copy, names, isPacked || isUnpacked,
                    depth);
}

void ChartStager::stageDependencies(const Tree& tree, const std::string& chart, const std::string& copy,
                                    const std::vector<std::string>& names, bool isPacked, int depth) {
  const std::vector<ChartCopy> vendored = chartsIn(tree, joinPath(chart, "charts"));
  for (const ChartCopy& found : vendored) confineLink(found.onDisk, tree.onDisk(chart));
  const std::vector<Dependency> dependencies = dependenciesOf(tree, chart);

  std::vector<std::pair<ChartCopy, std::vector<std::string>>> wanted;
  const auto want = [&](const ChartCopy& found, const std::string& alias) {
    auto known = std::ranges::find_if(wanted, [&](const auto& other) {
      return other.first.name == found.name && other.first.version == found.version;
    });
    if (known == wanted.end()) known = wanted.insert(known, {found, {}});
    for (const std::string& name : names)
      known->second.push_back(fmt::format("{}/charts/{}", name, alias.empty() ? found.name : alias));
  };
  for (const ChartCopy& found : vendored) {
    const auto declared = std::ranges::find(dependencies, found.name, &Dependency::name);
    if (isPacked || declared == dependencies.end()) want(found, declared != dependencies.end() ? declared->alias : "");
  }
  for (const Dependency& dependency : isPacked ? std::span<const Dependency>() : dependencies) {
    if (const auto found = resolve(chart, dependency, vendored)) {
      want(*found, dependency.alias);
    } else {
      stageMissing(dependency, fmt::format("{}/charts/missing-{}", copy, dependency.name));
    }
  }
  for (const auto& [found, aliases] : wanted) {
    const bool isVendored = std::ranges::count(vendored, found.onDisk, &ChartCopy::onDisk) > 0;
    const bool isComplete =
        isPacked || (isVendored && std::ranges::none_of(dependenciesOf(tree, found.folder), [](const Dependency& own) {
                       return !own.localPath().empty();
                     }));
    stage(found, fmt::format("{}/charts/{}", copy, baseNameOf(newFolder())), aliases, isComplete, depth + 1);
  }
}

std::optional<ChartCopy> ChartStager::resolve(const std::string& chart, const Dependency& dependency,
                                              std::span<const ChartCopy> vendored) {
  // An archive that was made from a local chart may be older than that chart.
  if (!dependency.localPath().empty()) {
    if (bounds_ != nullptr && bounds_->holds(chart)) bounds_->confine(joinPath(chart, dependency.localPath()));
    if (auto local = chartAt(tree_, joinPath(chart, dependency.localPath()))) return local;
  }
  // Helm takes a folder in charts/ whatever its version, and so it does an archive that no repository stands behind.
  const auto isTaken = [&](const ChartCopy& copy) {
    return copy.name == dependency.name && (!copy.folder.empty() || dependency.repository.empty());
  };
  const auto taken = std::ranges::find_if(vendored, isTaken);
  if (taken != vendored.end() && std::ranges::count(vendored, dependency.name, &ChartCopy::name) == 1) return *taken;

  const std::string pinned = store_.pinnedVersion(dependency);
  const std::string& range = pinned.empty() ? dependency.range : pinned;
  std::optional<ChartCopy> found = store_.newestAmong(vendored, dependency.name, range);
  // Archives are seldom committed, but today's serves a revision that is sure to mean the same version.
  if (!found && tree_.isCopy() && (!pinned.empty() || std::ranges::count(dependenciesOf({}, chart), dependency) > 0))
    found = store_.newestAmong(chartsIn({}, joinPath(chart, "charts")), dependency.name, range);
  if (!found) found = store_.findSibling(chart, dependency.name, range);
  if (!found) found = store_.findStored(dependency.name, range);
  if (found) return found;

  if (!dependency.localPath().empty()) throw Failure("there is no chart in " + joinPath(chart, dependency.localPath()));
  if (dependency.repository.empty())
    throw Failure(
        fmt::format("it needs the chart {} {}, which names no repository; put it in charts/, or name a folder that has "
                    "it with --charts",
                    dependency.name, range));
  if (options_.allowNetwork) return store_.fetch(dependency, range, newFolder());

  // A repository of charts moves on while their locks stay behind.
  found = range != dependency.range ? store_.findSibling(chart, dependency.name, dependency.range) : std::nullopt;
  if (found) staged_.substitutes.insert(fmt::format("{} {} in place of {}", dependency.name, found->version, pinned));
  return found;
}

/// Helm wants even a dependency that is switched off to be there, and takes nothing from it.
void ChartStager::stageMissing(const Dependency& dependency, const std::string& copy) {
  const std::string pinned = store_.pinnedVersion(dependency);
  const std::string wanted(
      trimmed(fmt::format("the chart {} {}", dependency.name, pinned.empty() ? dependency.range : pinned)));
  if (!dependency.isOptional) throw needsNetwork(wanted, supplyChart);
  // If it is switched on, this template is the first to run.
  const std::string tripwire = joinPath(copy, preludePath());
  makeFolder(std::string(parentOf(tripwire)));
  writeFile(tripwire, fmt::format(R"({{{{ fail "missing {}." }}}})", staged_.missing.size()));
  staged_.missing.push_back(wanted);
  writeFile(copy + "/Chart.yaml", fmt::format("{{apiVersion: v2, name: {}, version: {}}}", jsonString(dependency.name),
                                              jsonString(pinned.empty() ? versionIn(dependency.range) : pinned)));
}

/// Leaves out charts/, and what .helmignore names: in the copy, only the top chart's would hold, and for all of them.
void ChartStager::copyFiles(const std::string& from, const std::string& to) {
  constexpr std::size_t deepestFolder = 24;
  Patterns ignored;
  ignored.addLines(textIfReadable(from + "/.helmignore"), "/");
  for (std::vector<std::string> pending = {"."}; !pending.empty();) {
    const std::string folder = std::move(pending.back());
    pending.pop_back();
    if (split(folder, '/').size() > deepestFolder)
      throw Failure("its folders nest too deeply, or a link in them forms a loop");
    makeFolder(joinPath(to, folder));
    for (const FolderEntry& entry : listFolder(joinPath(from, folder), "a folder of the chart")) {
      const std::string inChart = joinPath(folder, entry.name);
      const std::string source = joinPath(from, inChart);
      if (inChart == "charts" || inChart == ".helmignore" || ignored.matches('/' + inChart, isFolder(source))) continue;
      if (entry.type == FolderEntry::Type::link) confineLink(source, from);
      if (isFolder(source)) {
        pending.push_back(inChart);
      } else if (isRegularFile(source)) {
        copyFile(source, joinPath(to, inChart), inChart);
      }
    }
  }
}

void ChartStager::copyFile(const std::string& from, const std::string& to, std::string_view inChart) {
  std::string text = readFile(from);
  for (const std::string_view part : {inChart, std::string_view(text)})
    staged_.digest = staged_.digest * 31 + std::hash<std::string_view>()(part);
  if (inChart == "values.schema.json" && !options_.allowNetwork && contains(text, "http")) {
    const Manifest schema = parseDocuments(from, text);
    if (!schema.documents.empty() && refersToNetwork(*schema.documents.front(), false)) return;
  }
  if (options_.selection && !inChart.ends_with(".md") && inChart != "values.schema.json")
    (isAmong(inChart, {"Chart.yaml", "values.yaml"}) ? settings_ : templates_).append(text).push_back('\n');
  const bool isTemplate = inChart.starts_with("templates/");
  if (isTemplate || inChart == "values.yaml") {
    staged_.mayVary = staged_.mayVary || mayVary(text);
    staged_.mayTellUpgrade = staged_.mayTellUpgrade || mayTellUpgrade(text);
  }
  if (to == staged_.path + "/values.yaml") staged_.defaults = text;
  if (isTemplate) {
    text = withStandIns(text);
    staged_.lookups += text;
    callsLookup_ = callsLookup_ || contains(text, "preroll.lookup");
    staged_.asksForApis = staged_.asksForApis || contains(text, "APIVersions");
  }
  if (inChart.starts_with("crds/") && isDataFileName(inChart)) staged_.definitions.push_back(to);
  writeFile(to, text);
}

}  // namespace

std::string ChartFolders::fileOf(std::string_view templateName) const {
  const auto chart = findAtOrAbove(byName, templateName);
  return chart == byName.end() || chart->second.empty()
             ? ""
             : joinPath(chart->second, pathBelow(templateName, chart->first));
}

void StagedChart::blameMissing(std::string_view complaint) const {
  for (const std::string& wanted : missing) {
    if (contains(complaint, fmt::format("): missing {}.", &wanted - missing.data())))
      throw needsNetwork(wanted, supplyChart);
  }
}

std::shared_ptr<const StagedChart> StagedCharts::borrow(const std::string& chart, const Tree& tree,
                                                        const LoadOptions& options, ChartStore& store,
                                                        const Checkout* bounds) {
  const std::string key = fmt::format("{}\n{}\n{}", tree.copy, chart, bounds != nullptr ? bounds->top : "");
  const auto giveBack = [this, key](const StagedChart* staged) {
    const std::scoped_lock lock(mutex_);
    idle_.emplace(key, staged);
  };
  {
    const std::scoped_lock lock(mutex_);
    if (auto found = idle_.extract(key)) return {found.mapped().release(), giveBack};
  }
  auto staged = std::make_unique<StagedChart>();
  ChartStager(tree, options, store, bounds, *staged).run(chart);
  return {staged.release(), giveBack};
}

}  // namespace preroll::targets
