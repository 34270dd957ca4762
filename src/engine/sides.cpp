#include "engine/sides.h"

#include <algorithm>

#include "support/failure.h"
#include "support/format.h"

namespace preroll::engine {

namespace {

using Paths = std::vector<std::string>;

void checkSides(const Paths& paths, const config::Settings& settings) {
  const int sides = int{settings.from.has_value()} + int{settings.base.has_value()} + int{settings.live};
  if (sides > 1) throw Failure("give only one of --from, --base and --live");
  if (std::ranges::count(paths, "-") + int{settings.from == "-"} > 1)
    throw Failure("standard input can be read only once");
  if (settings.plan.undo && !settings.from && !settings.live) {
    throw Failure("--undo needs the cluster's state: add --live, or --from with the output of kubectl get");
  }
  const targets::KubectlOptions& kubectl = settings.kubectl;
  if (!settings.live && !(kubectl.context.empty() && kubectl.ns.empty() && kubectl.kubeconfig.empty())) {
    throw Failure("--context, --namespace and --kubeconfig go with --live");
  }
}

targets::Side loadGivenOldSide(const config::Settings& settings) {
  targets::Side before = targets::load({*settings.from}, settings.load);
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
void noteOldFaults(const targets::Side& before, Diagnostics& diagnostics) {
  constexpr const char* help = "plans that involve it rest on the new side alone";
  for (const std::string& failure : before.failures) {
    diagnostics.push_back(diagnose(RuleId::unknownOldSide, {.file = "."}, failure, help));
  }
  for (const Diagnostic& finding : before.diagnostics) {
    if (finding.rule == RuleId::unrenderedTarget) diagnostics.push_back(finding);
  }
  for (const Manifest& manifest : before.manifests) {
    if (!manifest.broken || !manifest.looksLikeKubernetes()) continue;
    const auto isError = [&](const Diagnostic& finding) {
      return finding.severity == Severity::error && finding.location.file == manifest.source->name();
    };
    if (std::ranges::none_of(before.diagnostics, isError)) continue;
    diagnostics.push_back(diagnose(RuleId::unknownOldSide, {.file = manifest.source->name()},
                                   "this file does not parse in the old revision", help));
  }
}

}  // namespace

bool hasObjects(const targets::Side& input) {
  return std::ranges::any_of(input.targets, [](const Target& target) { return !target.objects.empty(); });
}

Sides loadSides(const config::Settings& settings) {
  const Paths& paths = settings.paths;
  Sides result;
  checkSides(paths, settings);
  if (settings.from) result.before = loadGivenOldSide(settings);
  if (settings.plan.undo && settings.from && paths.empty()) {
    for (const Target& target : result.before.targets) result.changes.push_back({target, target});
    result.after.files = result.before.files;
    return result;
  }
  result.after = targets::load(paths, settings.load);
  if (settings.base) {
    result.before = targets::loadRevision(*settings.base, paths, settings.load);
    noteOldFaults(result.before, result.diagnostics);
  }
  if (settings.live) result.before = targets::loadLive(result.after, settings.kubectl);
  if (settings.plan.hasOldSide) {
    result.changes = targets::pairTargets(result.before, result.after);
  } else {
    for (Target& target : result.after.targets) result.changes.push_back({.after = std::move(target)});
  }
  return result;
}

}  // namespace preroll::engine
