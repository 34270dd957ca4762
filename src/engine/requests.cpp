#include "engine/requests.h"

#include <algorithm>

#include "appliers/request/send.h"
#include "diagnostics/catalogue.h"
#include "manifest/findings.h"
#include "manifest/identity.h"
#include "support/parallel.h"

namespace preroll::engine {

namespace {

constexpr std::size_t storedBytesPerObject = 1024;

void checkIgnoredRules(const Object& manifest, Diagnostics& sink) {
  const Field annotation = manifest.annotation(ignoreAnnotation);
  if (!annotation) return;
  Findings findings(manifest, sink);
  for (const std::string_view id : ignoredRules(manifest)) {
    if (findRule(id) == nullptr)
      findings.report(RuleId::unknownRule, annotation, unknownRuleMessage(id), "preroll explain lists the rules");
  }
}

/// A cluster that is run from git has the feature gates and APIs that its objects need, unless the user says which it
/// has.
void allowForGates(const appliers::Step& step, api::Server server, const validate::CustomSchemas& schemas, Arena& arena,
                   appliers::Outcome& outcome, Diagnostics& findings) {
  if (!server.gateOverrides.empty()) return;
  server.opensAllGates = true;
  Diagnostics unused;
  const appliers::Outcome lenient = appliers::send(step, server, schemas, arena, unused);
  if (lenient.refused) return;
  outcome = lenient;
  for (Diagnostic& finding : findings) {
    if (finding.severity != Severity::error) continue;
    finding.severity = Severity::warning;
    finding.message += ", unless the cluster turns on a feature for it";
    finding.help += "; or name the cluster's gates with --feature-gates";
  }
}

void linkOtherRender(const Release& release, std::vector<cluster::Entry>& entries) {
  std::unordered_map<Identity, const Object*, Identity::Hash> others;
  for (const Object& object : release.other) others.emplace(Identity::of(object), &object);
  for (cluster::Entry& entry : entries) {
    const auto found = others.find(Identity::of(*entry.manifest));
    if (found != others.end() && !sameValue(*found->second->root, *entry.manifest->root))
      entry.otherRender = found->second;
  }
}

}  // namespace

std::vector<cluster::Entry> oldEntries(const Target& before, std::span<const appliers::Step> steps) {
  std::vector<cluster::Entry> entries = cluster::entriesFor(before);
  for (const appliers::Step& step : steps) {
    if (step.after == nullptr) entries[step.before - before.objects.data()].handling = appliers::handlingOf(step);
  }
  return entries;
}

Answers leaveUnasked(const Target& after, const cluster::View& before, std::span<const appliers::Step> steps) {
  Answers answers{.findings = std::vector<Diagnostics>(after.objects.size()), .entries = cluster::entriesFor(after)};
  for (const appliers::Step& step : steps) {
    if (step.after != nullptr && step.exists)
      answers.entries[step.after - after.objects.data()].before = before.entryOf(step.before);
  }
  return answers;
}

Answers sendRequests(const Target& after, const cluster::View& before, std::span<const appliers::Step> steps,
                     const api::Server& server, const validate::CustomSchemas& schemas) {
  Answers answers = leaveUnasked(after, before, steps);
  answers.stored.resize(after.objects.size());
  answers.arenas.resize((steps.size() + requestsPerTask - 1) / requestsPerTask);
  parallelFor(answers.arenas.size(), [&](std::size_t task) {
    const std::size_t first = task * requestsPerTask;
    const auto share = steps.subspan(first, std::min(requestsPerTask, steps.size() - first));
    Arena& arena = answers.arenas[task] = Arena(share.size() * storedBytesPerObject);
    for (const appliers::Step& step : share) {
      if (step.after == nullptr) continue;
      const auto index = static_cast<std::size_t>(step.after - after.objects.data());
      if (step.before != nullptr) step.before->prefetch();
      step.after->prefetch();
      appliers::Outcome outcome = appliers::send(step, server, schemas, arena, answers.findings[index]);
      if (outcome.refused && after.delivery)
        allowForGates(step, server, schemas, arena, outcome, answers.findings[index]);
      checkIgnoredRules(*step.after, answers.findings[index]);
      cluster::Entry& entry = answers.entries[index];
      entry.object = &(answers.stored[index] = outcome.stored);
      entry.rejected = outcome.refused;
      entry.handling = outcome.handling;
      entry.handling.isDelivered = after.delivery != nullptr;
    }
  });
  if (after.release) linkOtherRender(*after.release, answers.entries);
  return answers;
}

}  // namespace preroll::engine
