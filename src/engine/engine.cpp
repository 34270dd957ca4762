#include "engine/engine.h"

#include <algorithm>
#include <iterator>

#include "engine/analysis.h"
#include "engine/levels.h"
#include "engine/novelty.h"
#include "engine/schemas.h"
#include "engine/scrub.h"
#include "engine/sides.h"
#include "engine/surroundings.h"
#include "engine/version.h"
#include "scenario/simulate.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/parallel.h"
#include "support/text.h"
#include "system/files.h"

namespace preroll::engine {
namespace {

void check(config::Settings& settings, report::Report& report) {
  validate::CustomSchemas given;
  addGivenSchemas(settings, given);
  settings.load.clusterApis = given.kinds();

  const auto inputs = std::make_shared<Sides>();
  report.inputs = inputs;
  Sides& sides = *inputs;
  Scaffolding scaffolding;
  loadSides(settings, given, sides, scaffolding);
  const std::vector<std::string>& paths = settings.paths;
  const Schemas schemas(settings, sides.changes, given);
  const AllSurroundings surroundings(sides.changes);
  std::vector<Analysis> analyses(sides.changes.size());
  parallelFor(analyses.size(), [&](std::size_t i) {
    analyses[i] = analyse(sides.changes[i], surroundings.of(i), settings, schemas.of(i), given);
  });
  const bool compares = settings.plan.hasOldSide && settings.command == config::Command::plan;
  report.judgesChange = compares && !settings.plan.undo;
  if (report.judgesChange) markOldFindings(settings, given, sides, analyses);

  append(report.diagnostics, std::move(sides.diagnostics));
  append(report.diagnostics, std::move(sides.after.diagnostics));
  if (compares) report.changes.emplace();
  for (Analysis& analysis : analyses) {
    append(report.diagnostics, std::move(analysis.diagnostics));
    if (report.plans.empty()) report.plans.swap(analysis.plans);
    std::ranges::move(analysis.plans, std::back_inserter(report.plans));
    if (report.changes) std::ranges::move(analysis.changes, std::back_inserter(*report.changes));
  }
  for (targets::Skipped& file : sides.after.skipped)
    report.skipped.push_back({std::move(file.path), std::move(file.reason)});
  for (const TargetChange& change : sides.changes) report.objects += change.after.objects.size();
  report.remarks = std::move(sides.remarks);
  report.failures = sides.after.failures;
  report.files = sides.after.files;
  report.leftOut = sides.after.leftOut.size();
  report.isUntouched = sides.isUntouched;
  sides.after.secrets.merge(sides.before.secrets);
  scrub(report, sides.after.secrets);

  const bool explained = !report.failures.empty() || report.leftOut > 0 || report.isUntouched ||
                         (settings.base && hasObjects(sides.before)) ||
                         std::ranges::count(report.diagnostics, Severity::error, &Diagnostic::severity) > 0;
  if (report.objects == 0 && !explained && !settings.allowEmpty) {
    const std::string where = paths.empty() ? "." : paths.front() == "-" ? "<stdin>" : paths.front();
    report.diagnostics.push_back(diagnose(RuleId::noObjects, {.file = where}, "no Kubernetes object was found",
                                          "check the path, or what printed the input; --verbose names what was "
                                          "skipped, and --allow-empty lets this pass"));
  }
}

void simulate(const std::string& path, const config::Settings& settings, report::Report& report) {
  report.files = 1;
  const auto around = settings.load.clusterFiles->read(settings.load.common.cluster);
  if (around) append(report.diagnostics, around->losses());
  if (auto plan = scenario::simulate(path, readFile, settings.plan, report.diagnostics, around)) {
    report.objects = 1;
    report.plans.push_back(std::move(*plan));
  }
}

}  // namespace

report::Report run(config::Settings settings) {
  setJobs(settings.jobs);
  const config::Command command = settings.command;
  report::Report report;
  report.toolVersion = version;
  report.failOn = settings.failOn;
  if (command == config::Command::simulate) {
    report.command = report::Command::simulate;
    simulate(settings.paths.front(), settings, report);
  } else {
    report.command = command == config::Command::plan ? report::Command::plan : report::Command::lint;
    check(settings, report);
  }
  report.kubernetesVersion = settings.plan.server.version.text();
  const ApplierName applier = settings.load.common.applier.resolved();
  setApplier(report.diagnostics, applier);
  if (command == config::Command::simulate && !report.plans.empty()) report.plans.front().applier = applier;
  for (Diagnostic& finding : report.changes ? std::span(report.diagnostics) : std::span<Diagnostic>())
    finding.isNew = !finding.isOld();
  applyLevels(settings, report.diagnostics);
  return report;
}

}  // namespace preroll::engine
