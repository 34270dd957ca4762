#include "engine/sides.h"

#include <algorithm>

#include "config/configuration.h"
#include "engine/gaps.h"
#include "support/failure.h"
#include "support/format.h"
#include "targets/load.h"
#include "targets/old_side/live.h"
#include "targets/old_side/revision.h"
#include "targets/pair_targets.h"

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
  const Kubectl& kubectl = settings.kubectl;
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

/// The old side is read as its own configuration says. Without one, today's is the best guess.
targets::Side loadBase(const config::Settings& settings, const targets::Side& after) {
  const targets::Revision revision(*settings.base, settings.paths, settings.load);
  const std::optional<std::string>& file = settings.configurationFile;
  std::optional<std::string> text = file ? revision.textOf(*file) : std::nullopt;
  std::optional<targets::LoadOptions> former;
  bool isUnreadable = false;
  try {
    if (text) former = config::withFlags(config::parseConfiguration(*file, std::move(*text)), settings.flags).load;
  } catch (const Failure&) {
    isUnreadable = true;
  }
  targets::Side before = revision.load(former, after);
  const auto hasValues = [](const targets::TargetSpec& target) { return !target.values.empty(); };
  if (isUnreadable && (!settings.load.variables.empty() || std::ranges::any_of(settings.load.targets, hasValues))) {
    before.gaps.push_back(
        {.kind = targets::Gap::Kind::changed,
         .path = settings.load.root,
         .reason = "had a configuration that cannot be read, so its old values and variables are unknown",
         .help = "plan against the cluster with --live",
         .file = *file});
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
    if (finding.rule == RuleId::unrenderedTarget || finding.rule == RuleId::unknownOldSide)
      diagnostics.push_back(finding);
  }
  for (const Manifest& manifest : before.manifests) {
    if (!manifest.broken || !manifest.looksLikeKubernetes()) continue;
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
    result.before = loadBase(settings, result.after);
    noteOldFaults(result.before, result.diagnostics);
  }
  if (settings.live) result.before = targets::loadLive(result.after, settings.kubectl);
  if (settings.plan.hasOldSide) {
    result.changes = targets::pairTargets(result.before, result.after);
  } else {
    for (Target& target : result.after.targets) result.changes.push_back({.after = std::move(target)});
  }
  if (settings.command == config::Command::plan) reportGaps(settings, result);
  return result;
}

}  // namespace preroll::engine
