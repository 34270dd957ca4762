#include "cli/analysis.h"

#include "cli/options.h"
#include "diagnostics/catalogue.h"
#include "manifest/findings.h"
#include "rules/rules.h"
#include "support/parallel.h"

namespace preroll::cli {
namespace {

constexpr std::size_t objectsPerTask = 128;

TargetOverrides overridesOf(const Target& target, const Settings& settings) {
  return target.declared ? settings.overrides[*target.declared] : TargetOverrides();
}

plan::Gates laidOver(const plan::Gates& own, const plan::Gates& general) {
  return {.minAvailable = own.minAvailable ? own.minAvailable : general.minAvailable,
          .maxPods = own.maxPods ? own.maxPods : general.maxPods,
          .maxDuration = own.maxDuration ? own.maxDuration : general.maxDuration};
}

void checkIgnoredRules(Findings& findings) {
  const Field annotation = findings.object()["metadata"]["annotations"][ignoreAnnotation];
  if (!annotation) return;
  for (const std::string_view id : ignoredRules(findings.object())) {
    if (findRule(id) == nullptr)
      findings.report("unknown-rule", annotation, unknownRuleMessage(id), "preroll explain lists the rules");
  }
}

Diagnostics judge(std::span<plan::Pair> pairs, const api::Server& server, const validate::CustomSchemas& schemas) {
  std::vector<Diagnostics> found(pairs.size());
  const auto judgeOne = [&](std::size_t index) {
    plan::Pair& pair = pairs[index];
    if (pair.after == nullptr) return;
    Findings findings(*pair.after, found[index]);
    if (pair.before != nullptr) {
      validate::checkUpdate(*pair.before, server, schemas, findings);
    } else {
      validate::checkCreate(server, schemas, findings);
    }
    checkIgnoredRules(findings);
    pair.rejected = findings.hasErrors();
  };
  parallelFor(pairs.size(), judgeOne, objectsPerTask);
  Diagnostics all;
  for (Diagnostics& some : found) append(all, std::move(some));
  return all;
}

}  // namespace

Analysis analyse(const TargetChange& change, Command command, const Settings& settings,
                 const validate::CustomSchemas& schemas) {
  const TargetOverrides own = overridesOf(change.after, settings);
  plan::Options options = settings.plan;
  options.server.version = own.version.value_or(options.server.version);
  // An old side that did not render says nothing of what runs, so its workloads are not called new.
  if (!change.before.complete && change.before.objects.empty()) options.hasOldSide = false;

  std::vector<plan::Pair> pairs = plan::pairObjects(change);
  // Nor is an object called removed when it may be in the part that could not be read.
  if (!change.after.complete) std::erase_if(pairs, [](const plan::Pair& pair) { return pair.after == nullptr; });

  Analysis result;
  if (!options.undo) result.diagnostics = judge(pairs, options.server, schemas);
  if (command == Command::plan) result.plans = plan::planChange(change, pairs, options, result.diagnostics);
  const auto isOn = [&](std::string_view rule) { return settings.severityOf(rule, Severity::warning).has_value(); };
  if (!options.undo) rules::check({change, pairs, result.plans, options, isOn}, result.diagnostics);
  const plan::Gates gates = laidOver(own.gates, settings.gates);
  for (const plan::Plan& plan : result.plans) plan::checkGates(plan, gates, result.diagnostics);

  if (change.after.rendered) {
    for (Diagnostic& finding : result.diagnostics) finding.target = change.after.name;
  }
  return result;
}

}  // namespace preroll::cli
