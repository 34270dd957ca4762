#include "cli/commands.h"

#include <algorithm>
#include <iterator>

#include "cli/analysis.h"
#include "cli/version.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/parallel.h"
#include "support/text.h"

namespace preroll::cli {
namespace {

using Paths = std::vector<std::string>;

void checkSides(const Paths& paths, const Settings& settings) {
  const int sides = int{settings.from.has_value()} + int{settings.base.has_value()} + int{settings.live};
  if (sides > 1) throw Failure("give only one of --from, --base and --live");
  if (std::ranges::count(paths, "-") + int{settings.from == "-"} > 1)
    throw Failure("standard input can be read only once");
  if (settings.plan.undo && !settings.from && !settings.live) {
    throw Failure("--undo needs the cluster's state: add --live, or --from with the output of kubectl get");
  }
  const sources::KubectlOptions& kubectl = settings.kubectl;
  if (!settings.live && !(kubectl.context.empty() && kubectl.ns.empty() && kubectl.kubeconfig.empty())) {
    throw Failure("--context, --namespace and --kubeconfig go with --live");
  }
}

bool hasObjects(const sources::Input& input) {
  return std::ranges::any_of(input.targets, [](const Target& target) { return !target.objects.empty(); });
}

sources::Input loadGivenOldSide(const Settings& settings) {
  sources::Input before = sources::load({*settings.from}, settings.load);
  if (!before.failures.empty()) throw Failure("cannot use the old side: " + before.failures.front());
  sortAndMerge(before.diagnostics);
  for (const Diagnostic& finding : before.diagnostics) {
    if (finding.severity != Severity::error) continue;
    const Location& at = finding.location;
    throw Failure(fmt::format("cannot use the old side: {}:{}:{}: {}", at.file, at.position.line, at.position.column,
                              finding.message));
  }
  if (settings.from == "-" && !hasObjects(before) && !settings.allowEmpty) {
    throw Failure("the old side on standard input holds no object; if nothing runs yet, pass --allow-empty");
  }
  return before;
}

/// A fault in the base revision must not block the change that mends it.
void noteOldFaults(const sources::Input& before, Diagnostics& diagnostics) {
  constexpr const char* help = "plans that involve it rest on the new side alone";
  for (const std::string& failure : before.failures) {
    diagnostics.push_back(diagnose("unknown-old-side", {.file = "."}, failure, help));
  }
  for (const Diagnostic& finding : before.diagnostics) {
    if (finding.rule == "unrendered-target") diagnostics.push_back(finding);
  }
  for (const Manifest& manifest : before.manifests) {
    if (!manifest.broken || !manifest.looksLikeKubernetes()) continue;
    const auto isError = [&](const Diagnostic& finding) {
      return finding.severity == Severity::error && finding.location.file == manifest.source->name();
    };
    if (std::ranges::none_of(before.diagnostics, isError)) continue;
    diagnostics.push_back(diagnose("unknown-old-side", {.file = manifest.source->name()},
                                   "this file does not parse in the old revision", help));
  }
}

void loadSides(const Paths& paths, const Settings& settings, Result& result) {
  checkSides(paths, settings);
  if (settings.from) result.before = loadGivenOldSide(settings);
  if (settings.plan.undo && settings.from && paths.empty()) {
    for (const Target& target : result.before.targets) result.changes.push_back({target, target});
    result.after.files = result.before.files;
    return;
  }
  result.after = sources::load(paths, settings.load);
  if (settings.base) {
    result.before = sources::loadRevision(*settings.base, paths, settings.load);
    noteOldFaults(result.before, result.report.diagnostics);
  }
  if (settings.live) result.before = sources::loadLive(result.after, settings.kubectl);
  if (settings.plan.hasOldSide) {
    result.changes = sources::pairTargets(result.before, result.after);
  } else {
    for (Target& target : result.after.targets) result.changes.push_back({.after = std::move(target)});
  }
}

void addSchemas(const Settings& settings, const std::vector<TargetChange>& changes, validate::CustomSchemas& schemas) {
  for (const TargetChange& change : changes) {
    for (const Object& object : change.after.objects) schemas.addDefinition(object);
  }
  for (const std::string& path : settings.schemas) {
    const Paths files = sources::listDataFiles(path);
    if (files.empty()) throw Failure(fmt::format("--schema {}: no YAML or JSON file is there", path));
    for (const std::string& file : files) schemas.addFile(file, sources::readFile);
  }
}

void check(Command command, const Paths& paths, const Settings& settings, Result& result) {
  loadSides(paths, settings, result);
  validate::CustomSchemas schemas;
  addSchemas(settings, result.changes, schemas);
  std::vector<Analysis> analyses(result.changes.size());
  parallelFor(analyses.size(),
              [&](std::size_t i) { analyses[i] = analyse(result.changes[i], command, settings, schemas); });

  report::Report& report = result.report;
  append(report.diagnostics, std::move(result.after.diagnostics));
  for (Analysis& analysis : analyses) {
    append(report.diagnostics, std::move(analysis.diagnostics));
    if (report.plans.empty()) report.plans.swap(analysis.plans);
    std::ranges::move(analysis.plans, std::back_inserter(report.plans));
  }
  for (sources::Skipped& file : result.after.skipped)
    report.skipped.push_back({std::move(file.path), std::move(file.reason)});
  for (const TargetChange& change : result.changes) report.objects += change.after.objects.size();
  report.failures = result.after.failures;
  report.files = result.after.files;

  const bool explained = !report.failures.empty() || (settings.base && hasObjects(result.before)) ||
                         std::ranges::count(report.diagnostics, Severity::error, &Diagnostic::severity) > 0;
  if (report.objects == 0 && !explained && !settings.allowEmpty) {
    const std::string where = paths.empty() ? "." : paths.front() == "-" ? "<stdin>" : paths.front();
    report.diagnostics.push_back(diagnose("no-objects", {.file = where}, "no Kubernetes object was found",
                                          "check the path, or what printed the input; --verbose names what was "
                                          "skipped, and --allow-empty lets this pass"));
  }
}

void simulate(const std::string& path, const Settings& settings, report::Report& report) {
  report.files = 1;
  if (auto plan = plan::simulate(path, sources::readFile, settings.plan, report.diagnostics)) {
    report.objects = 1;
    report.plans.push_back(std::move(*plan));
  }
}

void applyRuleLevels(const Settings& settings, Diagnostics& diagnostics) {
  std::erase_if(diagnostics,
                [&](const Diagnostic& finding) { return !settings.severityOf(finding.rule, finding.severity); });
  for (Diagnostic& finding : diagnostics) finding.severity = *settings.severityOf(finding.rule, finding.severity);
}

}  // namespace

Result execute(Command command, const Paths& arguments, const Settings& settings) {
  Result result;
  report::Report& report = result.report;
  report.toolVersion = version;
  report.kubernetesVersion = settings.plan.server.version.text();
  report.failOn = settings.failOn;
  if (command == Command::simulate) {
    report.command = report::Command::simulate;
    simulate(arguments.front(), settings, report);
  } else {
    report.command = command == Command::plan ? report::Command::plan : report::Command::lint;
    check(command, arguments, settings, result);
  }
  applyRuleLevels(settings, report.diagnostics);
  sortAndMerge(report.diagnostics);
  validate::keepOneNoteAKind(report.diagnostics);
  return result;
}

}  // namespace preroll::cli
