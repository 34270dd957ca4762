#include "engine/analysis.h"

#include "config/options.h"
#include "diagnostics/catalogue.h"
#include "manifest/findings.h"
#include "rules/rules.h"
#include "support/parallel.h"

namespace preroll::engine {
namespace {

constexpr std::size_t objectsPerTask = 128;

config::TargetOverrides overridesOf(const Target& target, const config::Settings& settings) {
  return target.declared ? settings.overrides[*target.declared] : config::TargetOverrides();
}

void checkIgnoredRules(Findings& findings) {
  const Field annotation = findings.object()["metadata"]["annotations"][ignoreAnnotation];
  if (!annotation) return;
  for (const std::string_view id : ignoredRules(findings.object())) {
    if (findRule(id) == nullptr)
      findings.report(RuleId::unknownRule, annotation, unknownRuleMessage(id), "preroll explain lists the rules");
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

Analysis analyse(const TargetChange& change, config::Command command, const config::Settings& settings,
                 const validate::CustomSchemas& schemas) {
  const config::TargetOverrides own = overridesOf(change.after, settings);
  plan::Options options = settings.plan;
  options.server.version = own.version.value_or(options.server.version);
  // An old side that did not render says nothing of what runs, so its workloads are not called new.
  if (!change.before.complete && change.before.objects.empty()) options.hasOldSide = false;

  std::vector<plan::Pair> pairs = plan::pairObjects(change);
  // Nor is an object called removed when it may be in the part that could not be read.
  if (!change.after.complete) std::erase_if(pairs, [](const plan::Pair& pair) { return pair.after == nullptr; });

  Analysis result;
  if (!options.undo) result.diagnostics = judge(pairs, options.server, schemas);
  if (command == config::Command::plan) result.plans = plan::planChange(change, pairs, options, result.diagnostics);
  if (!options.undo) rules::check({change, pairs, result.plans, options}, result.diagnostics);
  const plan::Gates gates = settings.gatesOf(change.after.declared);
  for (const plan::Plan& plan : result.plans) plan::checkGates(plan, gates, result.diagnostics);

  if (change.after.rendered) {
    for (Diagnostic& finding : result.diagnostics) finding.target = change.after.name;
  }
  return result;
}

}  // namespace preroll::engine
