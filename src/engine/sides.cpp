#include "engine/sides.h"

#include <algorithm>

#include "config/options.h"
#include "engine/base.h"
#include "engine/clusters.h"
#include "engine/gaps.h"
#include "engine/shared_objects.h"
#include "engine/undo.h"
#include "engine/unknowns.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"
#include "targets/live/admission_objects.h"
#include "targets/live/live.h"
#include "targets/live/server_facts.h"
#include "targets/load.h"
#include "targets/pair_targets.h"

namespace preroll::engine {

namespace {

using Paths = std::vector<std::string>;

void checkSides(const Paths& paths, const config::Settings& settings) {
  const int sides = int{settings.from.has_value()} + int{settings.base.has_value()} + int{settings.live};
  if (sides > 1) throw Failure("give only one of --from, --base and --live");
  const auto piped = [](const Paths& some) { return std::ranges::count(some, "-"); };
  if (piped(paths) + piped(settings.load.common.values) + piped(settings.load.common.cluster) +
          int{settings.from == "-"} >
      1)
    throw Failure("standard input can be read only once");
  if (settings.plan.undo && !settings.from && !settings.live) {
    throw Failure("--undo needs the cluster's state: add --live, or --from with the output of kubectl get");
  }
  const Kubectl& kubectl = settings.kubectl;
  if (!settings.live && !(kubectl.context.empty() && kubectl.kubeconfig.empty())) {
    throw Failure("--context and --kubeconfig go with --live");
  }
  if (settings.onlyNew && sides == 0) throw Failure("--only-new needs an old side: add --base, --from or --live");
  for (const auto& [url, folder] : settings.load.sources) {
    if (!exists(folder)) throw Failure("--source: there is no " + folder);
  }
  for (const std::string& folder : settings.load.charts) {
    if (!exists(folder)) throw Failure("--charts: there is no " + folder);
  }
}

targets::Side loadGivenOldSide(const config::Settings& settings) {
  targets::Side before = targets::load({*settings.from}, settings.load);
  for (const std::string& failure : before.failures) {
    if (!before.concernsTrial(failure)) throw Failure("cannot use the old side: " + failure);
  }
  sortAndMerge(before.diagnostics);
  for (const Diagnostic& finding : before.diagnostics) {
    if (finding.severity != Severity::error || before.concernsTrial(finding.target)) continue;
    const Location& at = finding.location;
    throw Failure(fmt::format("cannot use the old side: {}:{}:{}: {}", at.file, at.position.line, at.position.column,
                              finding.message));
  }
  if (settings.from == "-" && !hasObjects(before) && !settings.allowEmpty) {
    throw Failure("the old side on standard input holds no object; if nothing runs yet, pass --allow-empty");
  }
  // `kubectl get` prints an empty List where nothing runs. No document at all is what a failed command leaves.
  const auto hasDocuments = [](const Manifest& manifest) { return !manifest.documents.empty(); };
  if (std::ranges::none_of(before.manifests, hasDocuments)) {
    before.gaps.insert(before.gaps.begin(), {.kind = targets::Gap::Kind::side,
                                             .path = *settings.from,
                                             .reason = "holds no object",
                                             .help = "check what wrote it; if nothing runs yet, pass --allow-empty",
                                             .isBlank = true});
  }
  return before;
}

void learnFromCluster(config::Settings& settings, Diagnostics& notes) {
  targets::LoadOptions& load = settings.load;
  if (load.common.ns.empty()) load.common.ns = settings.kubectl.defaultNamespace();
  for (targets::TargetSpec& target : load.targets) {
    if (target.ns.empty()) target.ns = load.common.ns;
  }
  if (settings.isVersionGiven) return;
  settings.plan.server.version = targets::coveredVersion(targets::reportedVersion(settings.kubectl), notes);
  load.kubernetesVersion = settings.plan.server.version.text();
}

/// A version that the user gave comes first, and then that of --live.
void learnFromSnapshots(config::Settings& settings, Diagnostics& notes) {
  targets::LoadOptions& load = settings.load;
  const auto versionFor = [&](const targets::TargetSpec& spec) -> std::optional<api::Version> {
    const auto known = load.clusterFiles->read(spec.cluster);
    if (!known || known->version().empty() || settings.isVersionGiven || settings.live) return std::nullopt;
    return targets::coveredVersion(std::string(known->version()), notes);
  };
  if (const auto version = versionFor(load.common)) {
    settings.plan.server.version = *version;
    load.kubernetesVersion = version->text();
  }
  for (std::size_t index = 0; index < load.targets.size(); ++index) {
    std::optional<api::Version>& own = settings.overrides[index].version;
    if (own || load.targets[index].cluster == load.common.cluster) continue;
    own = versionFor(load.targets[index]);
    if (own) load.targets[index].kubernetesVersion = own->text();
  }
}

void reportUnreadOfClusters(Sides& sides) {
  std::set<const api::KnownCluster*> seen{nullptr};
  std::set<std::string> kinds;
  for (const TargetChange& change : sides.changes) {
    if (!seen.insert(change.after.around.get()).second) continue;
    kinds.merge(change.after.around->unreadKinds());
    append(sides.diagnostics, change.after.around->losses());
  }
  if (kinds.empty()) return;
  sides.diagnostics.push_back(
      diagnose(RuleId::uncheckedAdmission, {.file = targets::clusterFileName},
               fmt::format("no {} of the cluster could be read, so admission and scheduling were judged without them",
                           listed(std::vector(kinds.begin(), kinds.end()), "or")),
               "let the user who reads the cluster list them"));
}

/// A chart is rendered more than once, and a pipe can be read only once.
void storePipedValues(config::Settings& settings, std::optional<TemporaryFolder>& folder) {
  for (config::GivenFlag& flag : settings.flags) {
    const std::string given = flag.value;
    if (flag.option->flag != "values" || (given != "-" && (isRegularFile(given) || !exists(given)))) continue;
    if (!folder) folder.emplace();
    flag.value = fmt::format("{}/values-{}.yaml", folder->path(), &flag - settings.flags.data());
    writeFile(flag.value, readFile(given));
    std::ranges::replace(settings.load.common.values, given, flag.value);
    for (targets::TargetSpec& target : settings.load.targets) std::ranges::replace(target.values, given, flag.value);
  }
}

bool hasChart(const targets::Discovery& discovery) {
  return std::ranges::count(discovery.jobs, targets::Renderer::helm, &targets::RenderJob::renderer) > 0;
}

void loadAgainstCluster(config::Settings& settings, targets::Discovery discovery, Sides& sides) {
  if (hasChart(discovery)) {
    const std::vector<std::string> apis = targets::servedApis(settings.kubectl);
    settings.load.clusterApis.insert(settings.load.clusterApis.end(), apis.begin(), apis.end());
    settings.load.knowsAllApis = !apis.empty();
  }
  targets::ReleaseRecords records(settings.kubectl);
  const auto findPast = [&](const Target& chart) { return records.find(chart); };
  sides.after = targets::loadDiscovered(std::move(discovery), {}, settings.load, {findPast});
  sides.before = targets::loadLive(sides.after, settings.kubectl, records);
  targets::learnSurroundings(sides.after, settings.kubectl);
  append(sides.diagnostics, std::move(sides.before.diagnostics));
}

/// Whether the run is an undo that needs no manifest.
bool loadUndo(const config::Settings& settings, Sides& sides) {
  const std::vector<WorkloadName> names =
      settings.plan.undo ? workloadNamesIn(settings.paths) : std::vector<WorkloadName>();
  if (names.empty() && !(settings.plan.undo && settings.from && settings.paths.empty())) return false;
  sides.before = settings.live ? targets::loadLiveWorkloads(settings.load.common.ns, settings.kubectl)
                               : loadGivenOldSide(settings);
  if (settings.live) append(sides.diagnostics, std::move(sides.before.diagnostics));
  sides.changes = changesToUndo(sides.before, names);
  sides.after.files = sides.before.files;
  return true;
}

}  // namespace

bool hasObjects(const targets::Side& input) {
  return std::ranges::any_of(input.targets, [](const Target& target) { return !target.objects.empty(); });
}

void loadSides(config::Settings& settings, const validate::CustomSchemas& givenSchemas, Sides& sides,
               Scaffolding& scaffolding) {
  checkSides(settings.paths, settings);
  if (settings.live) learnFromCluster(settings, sides.diagnostics);
  learnFromSnapshots(settings, sides.diagnostics);
  if (loadUndo(settings, sides)) return;
  storePipedValues(settings, scaffolding.pipedValues);

  const targets::Tree workingTree;
  targets::Discovery discovery = targets::discover(workingTree, settings.paths, settings.load);
  if (settings.load.common.overridesValues() && !hasChart(discovery))
    sides.remarks.emplace_back("the values that were given had no effect, since no target is a chart");

  if (settings.base) {
    loadAgainstRevision(settings, workingTree, discovery,
                        scaffolding.revision.emplace(*settings.base, settings.paths, settings.load), sides);
  } else if (settings.live) {
    loadAgainstCluster(settings, std::move(discovery), sides);
  } else {
    if (settings.from) sides.before = loadGivenOldSide(settings);
    loadNewSide(settings, workingTree, std::move(discovery), sides);
  }

  if (settings.plan.hasOldSide) {
    sides.changes = targets::pairTargets(sides.before, sides.after);
  } else {
    for (Target& target : sides.after.targets) sides.changes.push_back({.after = std::move(target)});
  }
  if (settings.command == config::Command::plan) reportGaps(settings, sides);
  if (settings.plan.hasOldSide) {
    relateTargets(sides.changes, givenSchemas, sides.diagnostics);
    reportUnknowns(settings, sides);
  }
  reportUnreadOfClusters(sides);
  reportSharedObjects(sides.changes, settings.plan.hasOldSide, sides.diagnostics);
  for (Target& trial : sides.after.trials) sides.changes.push_back({.after = std::move(trial)});
}

}  // namespace preroll::engine
