#include "targets/render/helm/render_chart.h"

#include <re2/re2.h>

#include <set>

#include "api/config_data.h"
#include "api/definitions.h"
#include "api/helm.h"
#include "api/schema.h"
#include "support/format.h"
#include "support/text.h"
#include "targets/owners.h"
#include "targets/render/helm/dependencies.h"
#include "targets/render/helm/source_map.h"
#include "targets/render/helm/stand_ins.h"
#include "targets/render/substitute.h"

namespace preroll::targets {
namespace {

using Apis = std::set<std::string>;

/// A cluster lists each API both with its kinds and without.
void addApi(std::string_view apiVersion, std::string_view kind, Apis& apis) {
  apis.emplace(apiVersion);
  apis.insert(fmt::format("{}/{}", apiVersion, kind));
}

void addApisOf(const Object& object, Apis& apis) {
  if (!object.isCustomResourceDefinition()) return;
  const auto [group, kind] = api::GroupKind::definedBy(object);
  for (const std::string_view version : api::servedVersions(object))
    addApi(fmt::format("{}/{}", group, version), kind, apis);
}

/// helm reads the value of a flag for a list as a line of CSV.
std::string asListItem(std::string item) {
  if (item.find_first_of(",\"\n") == std::string::npos) return item;
  RE2::GlobalReplace(&item, "\"", "\"\"");
  return '"' + item + '"';
}

/// A hook that is deleted once it has run, or that only a test runs, is not there to be looked up.
bool staysInCluster(const Object& object) {
  return !contains(object.annotation(api::helmDeletePolicyKey).string(), "hook-succeeded") &&
         !object.annotation(api::helmHookKey).string().starts_with("test");
}

struct Values {
  std::string file;  ///< On disk.
  std::string text;
};

class ChartRenderer {
 public:
  ChartRenderer(const RenderJob& job, const Tree& tree, const LoadOptions& options, ChartStore& store,
                const Surroundings& surroundings)
      : job_(job),
        spec_(job.spec),
        tree_(tree),
        options_(options),
        surroundings_(surroundings),
        release_(releaseOf(job, tree)),
        version_(options.versionFor(spec_)),
        borrowed_(options.stagedCharts->borrow(spec_.path, tree, options, store,
                                               job.order != nullptr ? &job.order->checkout : nullptr)),
        staged_(*borrowed_) {
    for (const std::string& file : spec_.values) values_.push_back({tree_.onDisk(file), tree_.textOf(file)});
    if (job.order != nullptr) addValuesOf(*job.order);
    digest_ = digestOfAll();
  }

  RenderedChart run() {
    if (options_.selection) options_.selection->require(spec_.name, outline());
    const Target* past = surroundings_.past;
    RenderedChart result{.manifest = renderAfter(past),
                         .release = release_,
                         .substitutes = {staged_.substitutes.begin(), staged_.substitutes.end()},
                         .apisAskedFor = staged_.apisAskedFor};
    Release& release = result.release;
    release.revision = revision_;
    release.digest = digest_;
    const Manifest metadata = parseDocuments("Chart.yaml", textIfReadable(staged_.path + "/Chart.yaml"));
    release.chartVersion = writtenText(firstDocument(metadata)["version"]);
    release.appVersion = writtenText(firstDocument(metadata)["appVersion"]);
    release.mayTellUpgrade = staged_.mayTellUpgrade;
    release.looksUp = !staged_.lookups.empty();
    const std::string_view text = result.manifest.source->text();
    if (helmVersionIn(text) == 3) result.helm = ApplierName::helm3;

    result.upgradeFault = upgradeFault_;
    release.isSettled =
        past != nullptr && past->release && past->release->digest == release.digest && spec_.applier.installsReleases();
    if (past == nullptr || past->objects.empty() || past->objects.front().source->text() == text ||
        !upgradeFault_.empty())
      return result;

    // Flux starts no upgrade while nothing changes.
    if (mayVaryAtAll() && !(release.isSettled && job_.order != nullptr)) result.other = renderNext(result.manifest);
    if (release.isSettled && result.other) std::swap(result.manifest, *result.other);
    return result;
  }

 private:
  void addValuesOf(const ChartOrder& order) {
    for (const GivenValues& given : order.values) {
      const std::string inChart = joinPath(staged_.path, given.fileInChart);
      if (!isWithin(inChart, staged_.path)) throw Failure(quote(given.fileInChart) + " leads out of the chart");
      if (!given.fileInChart.empty() && !isRegularFile(inChart)) {
        if (given.isOptional) continue;
        throw Failure("the chart has no values file " + quote(given.fileInChart));
      }
      values_.push_back({fmt::format("{}/values-{}.yaml", staged_.scratch.path(), values_.size()),
                         given.fileInChart.empty()                  ? given.text
                         : inChart == staged_.path + "/values.yaml" ? staged_.defaults
                                                                    : readFile(inChart)});
    }
  }

  Outline outline() const {
    Outline outline = staged_.outline;
    outline.addToDigest(digest_);
    std::string given = "name: " + release_.name + '\n';
    for (const auto* sets : {&spec_.set, &spec_.setString}) {
      for (const std::string& set : *sets)
        given += fmt::format("{}: {}\n", set.substr(0, set.find('=')), set.substr(set.find('=') + 1));
    }
    outline.settings.push_back(options_.selection->read(given));
    for (const Values& values : values_) outline.settings.push_back(options_.selection->read(values.text));
    // Argo CD renders it again when the cluster's APIs change.
    if (job_.order != nullptr && staged_.asksForApis && !spec_.applier.installsReleases()) {
      for (const std::string& api : job_.order->apis) outline.addToDigest(std::hash<std::string>()(api));
    }
    return outline;
  }

  bool mayVaryAtAll() const { return staged_.mayVary || std::ranges::any_of(values_, mayVary, &Values::text); }

  /// Whether a render for this old side is bound to give what a first install does.
  bool isAsInstalled(const Target* past) const {
    const bool isSame = past != nullptr && past->release && past->release->digest == digest_;
    // Flux starts no upgrade while nothing changes.
    if (job_.order != nullptr) return spec_.applier.installsReleases() ? isSame : !mayVaryAtAll();
    const bool seesUpgrade =
        staged_.mayTellUpgrade || !staged_.lookups.empty() ||
        std::ranges::any_of(values_, mayTellUpgrade, &Values::text) ||
        (isSame && staged_.asksForApis && std::ranges::any_of(past->objects, &Object::isCustomResourceDefinition));
    return isSame && !seesUpgrade && !mayVaryAtAll();
  }

  std::size_t digestOfAll() const {
    const Occasion first = occasionAfter({}, 1, 0, job_.order == nullptr);
    std::string all = fmt::format("{} {} {} {} {} {}", staged_.digest, release_.name, release_.ns, version_,
                                  spec_.applier.installsReleases(), preludeFor(first, release_));
    for (const Values& values : values_) all += fmt::format("{} {}", values.text.size(), values.text);
    if (const ChartOrder* order = job_.order) {
      all += fmt::format("{} {} {} {} ", order->kubeVersion, order->dropsDefaults, order->skipsSchema,
                         order->postRenderDigest);
      for (const std::string& item : order->setLiteral) all += jsonString(item);
    }
    for (const auto* list : {&spec_.set, &spec_.setString, &first.apis}) {
      for (const std::string& item : *list) all += jsonString(item);
      all += '\n';
    }
    for (const auto& [name, value] : spec_.variables) all += name + jsonString(value);
    return std::hash<std::string>()(all);
  }

  Manifest renderAfter(const Target* past) {
    // The old side has asked the same question, which then has its answer without a run of helm.
    if (isAsInstalled(past)) return renderInstall(0);
    const int tick = past != nullptr ? 1 : 0;
    const bool upgrades = spec_.applier.installsReleases() && past != nullptr && !past->objects.empty() &&
                          (!past->release || release_.continues(*past->release));
    if (upgrades) {
      revision_ = past->release ? past->release->revision + 1 : 2;
      try {
        return render(occasionAfter(past->objects, revision_, tick));
      } catch (const Failure& failure) {
        // A file of objects may lack the Secret that an upgrade insists on finding. And a chart that is untouched must
        // not block the changes beside it.
        if (past->release && past->release->digest != digest_) throw;
        upgradeFault_ = failure.what();
      }
    }
    revision_ = 1;
    return renderInstall(tick);
  }

  /// Helm installs crds/ first, so the templates see those APIs, but only a render tells which subcharts are on.
  Manifest renderInstall(int tick) const {
    Occasion occasion = occasionAfter({}, 1, tick);
    if (!staged_.asksForApis || staged_.definitions.empty()) return render(occasion);
    Apis expected;
    for (const std::string& file : staged_.definitions) {
      const Manifest definitions = parseManifest(file, readFile(file));
      for (const Object& object : definitions.objects) addApisOf(object, expected);
    }
    const auto renderWith = [&](const Apis& more) {
      Occasion fuller = occasion;
      fuller.apis.insert(fuller.apis.end(), more.begin(), more.end());
      return render(fuller);
    };
    Manifest manifest = renderWith(expected);
    Apis installed;
    for (const Object& object : manifest.objects) {
      if (object.inCrdsFolder) addApisOf(object, installed);
    }
    return installed == expected ? std::move(manifest) : renderWith(installed);
  }

  std::optional<Manifest> renderNext(const Manifest& current) const {
    try {
      if (revision_ == 1) return renderInstall(2);
      std::vector<Object> objects = current.objects;
      setDefaultNamespace(objects, release_.ns);
      Occasion occasion = occasionAfter(objects, revision_ + 1, 2);
      // Only what changes by itself is of interest, and not what this upgrade's CRDs will switch on.
      occasion.apis = occasionAfter(surroundings_.past->objects, revision_, 1).apis;
      return render(occasion);
    } catch (const Failure&) {
      return std::nullopt;
    }
  }

  /// `installed` are the objects of the release's last revision.
  Occasion occasionAfter(std::span<const Object> installed, std::int64_t revision, int tick,
                         bool withSurroundings = true) const {
    Apis apis(spec_.apiVersions.begin(), spec_.apiVersions.end());
    if (job_.order != nullptr && withSurroundings && staged_.asksForApis)
      apis.insert(job_.order->apis.begin(), job_.order->apis.end());
    for (const std::string& known : options_.clusterApis) {
      apis.insert(known);
      if (isUpper(baseNameOf(known).front())) apis.emplace(parentOf(known));
    }
    const int minor = version_.empty() ? api::Version().minor : api::Version::parse(version_).minor;
    for (const api::Kind& kind : options_.knowsAllApis ? std::span<const api::Kind>() : api::allKinds()) {
      if (kind.served.has(minor)) addApi(kind.apiVersion(), kind.name, apis);
    }

    Occasion occasion{.revision = revision, .tick = tick};
    const auto add = [&](const Object& object) {
      addApisOf(object, apis);
      const bool isSought = contains(staged_.lookups, jsonString(object.kind)) && spec_.applier.installsReleases();
      if (isSought && staysInCluster(object)) occasion.inCluster.push_back(&object);
    };
    std::ranges::for_each(installed, add);
    for (const Object* object : surroundings_.objects) {
      if (withSurroundings) add(*object);
    }
    occasion.apis.assign(apis.begin(), apis.end());
    return occasion;
  }

  Invocation commandFor(const Occasion& occasion) const {
    // Without --namespace, the output would depend on the user's kubeconfig.
    std::vector<std::string> words = {"helm", "template", "--include-crds", "--namespace=" + release_.ns};
    const std::string& version =
        job_.order != nullptr && !job_.order->kubeVersion.empty() ? job_.order->kubeVersion : version_;
    if (!version.empty()) words.push_back("--kube-version=" + withPatch(version));
    if (occasion.revision > 1) words.emplace_back("--is-upgrade");
    for (const std::string& api : occasion.apis) words.push_back("--api-versions=" + asListItem(api));
    for (const Values& values : values_) words.push_back("--values=" + asListItem(asOperand(values.file)));
    for (const std::string& set : spec_.set) words.push_back("--set=" + set);
    for (const std::string& set : spec_.setString) words.push_back("--set-string=" + set);
    if (const ChartOrder* order = job_.order) {
      for (const std::string& set : order->setLiteral) words.push_back("--set-literal=" + set);
      if (order->skipsSchema) words.emplace_back("--skip-schema-validation");
    }
    words.insert(words.end(), {"--", release_.name, staged_.path});
    return {.words = std::move(words)};
  }

  /// The files whose values helm's complaint must not show.
  std::vector<std::string> inputsOf(const Occasion& occasion) const {
    std::string given;
    for (const auto* sets : {&spec_.set, &spec_.setString}) {
      for (const std::string& set : *sets) {
        for (const std::string_view part : split(set, ','))
          given.append(part.substr(part.find('=') + 1)).push_back('\n');
      }
    }
    for (const std::string& set : job_.order != nullptr ? job_.order->setLiteral : std::vector<std::string>())
      given += set.substr(set.find('=') + 1) + '\n';
    for (const Object* object : occasion.inCluster) {
      for (const auto& [key, value] : api::contentsOf(*object)) given += object->kind == "Secret" ? value + '\n' : "";
    }
    std::vector<std::string> inputs = {staged_.path, staged_.scratch.path() + "/given"};
    writeFile(inputs.back(), given);
    for (const Values& values : values_) inputs.push_back(values.file);
    return inputs;
  }

  std::string runHelm(const Occasion& occasion, const std::string& prelude) const {
    const std::string preludeFile = joinPath(staged_.path, preludePath());
    makeFolder(std::string(parentOf(preludeFile)));
    writeFile(preludeFile, prelude);
    writeFile(staged_.path + "/values.yaml",
              job_.order != nullptr && job_.order->dropsDefaults ? "" : staged_.defaults);
    for (const Values& values : std::span(values_).subspan(spec_.values.size())) writeFile(values.file, values.text);
    try {
      return runRenderer(commandFor(occasion), options_, staged_.path, tree_.shown(spec_.path), inputsOf(occasion));
    } catch (const Failure& failure) {
      staged_.blameMissing(failure.what());
      throw Failure(placedInChart(failure.what(), staged_.folders, tree_, [&] { return unparsedOutput(occasion); }));
    }
  }

  Manifest render(const Occasion& occasion) const {
    const ChartOrder* order = job_.order;
    const std::string prelude = preludeFor(occasion, release_);
    const auto run = [&] { return runHelm(occasion, prelude); };
    std::string question = fmt::format("{} {} {}", digest_, occasion.tick, prelude);
    for (const std::string& api : occasion.apis) question += api + '\n';
    Manifest manifest = parseManifest(job_.file, options_.renders->outputOf(question, run, spec_.path));
    mapToChart(manifest, tree_, spec_, staged_.folders);
    substitute(manifest, spec_.variables);
    markDefinitions(manifest);
    if (order == nullptr) return manifest;
    mapToOrder(manifest, *order, spec_.path);
    if (order->postRender && !manifest.broken) manifest = order->postRender(std::move(manifest));
    return manifest;
  }

  /// With --debug, helm prints even text that is no YAML.
  std::string unparsedOutput(const Occasion& occasion) const {
    Invocation command = commandFor(occasion);
    command.words.insert(command.words.begin() + 2, "--debug");
    command.timeout = options_.renderTimeout;
    return runProgram(command).out;
  }

  const RenderJob& job_;
  const TargetSpec& spec_;
  const Tree& tree_;
  const LoadOptions& options_;
  const Surroundings& surroundings_;
  const Release release_;
  const std::string version_;
  const std::shared_ptr<const StagedChart> borrowed_;
  const StagedChart& staged_;
  std::vector<Values> values_;  ///< The user's files come first. The others are written when helm runs.
  std::size_t digest_ = 0;
  std::int64_t revision_ = 1;
  std::string upgradeFault_;
};

}  // namespace

Release releaseOf(const RenderJob& job, const Tree& tree) {
  Release release{.name = job.spec.release,
                  .ns = job.spec.ns.empty() ? "default" : job.spec.ns,
                  .storage = job.order != nullptr ? job.order->storage : "",
                  .isNamed = !job.spec.release.empty()};
  if (release.isNamed) return release;
  const Manifest metadata = tree.documentsOf(job.file);
  const std::string name = job.declared ? job.spec.name : std::string(firstDocument(metadata)["name"].string());
  const bool fits = !name.empty() && name.size() <= 53 && name.front() >= 'a' && name.back() != '-' &&
                    name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
  release.name = fits ? name : "release-name";
  return release;
}

RenderedChart renderChart(const RenderJob& job, const Tree& tree, const LoadOptions& options, ChartStore& store,
                          const Surroundings& surroundings) {
  for (const std::string& values : job.spec.values) {
    if (!isRegularFile(tree.onDisk(values))) throw Failure("there is no values file " + values);
  }
  return ChartRenderer(job, tree, options, store, surroundings).run();
}

}  // namespace preroll::targets
