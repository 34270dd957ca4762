#include "engine/admission.h"

#include <algorithm>

#include "diagnostics/catalogue.h"
#include "support/parallel.h"

namespace preroll::engine {

namespace {

constexpr std::size_t requestsPerTask = 128;
constexpr std::size_t storedBytesPerObject = 1024;

void checkIgnoredRules(Findings& findings) {
  const Field annotation = findings.object()["metadata"]["annotations"][ignoreAnnotation];
  if (!annotation) return;
  for (const std::string_view id : ignoredRules(findings.object())) {
    if (findRule(id) == nullptr)
      findings.report(RuleId::unknownRule, annotation, unknownRuleMessage(id), "preroll explain lists the rules");
  }
}

}  // namespace

Admission admitUnasked(const Target& after, const cluster::View& before, std::span<const appliers::Pair> pairs) {
  Admission admission{.findings = std::vector<Diagnostics>(after.objects.size()),
                      .entries = cluster::entriesFor(after)};
  for (const appliers::Pair& pair : pairs) {
    if (pair.after != nullptr)
      admission.entries[pair.after - after.objects.data()].before = before.entryOf(pair.before);
  }
  return admission;
}

Admission admit(const Target& after, const cluster::View& before, std::span<const appliers::Pair> pairs,
                const appliers::Applier& applier, const api::Server& server, const validate::CustomSchemas& schemas) {
  Admission admission = admitUnasked(after, before, pairs);
  admission.stored.resize(after.objects.size());
  admission.arenas.resize((pairs.size() + requestsPerTask - 1) / requestsPerTask);
  parallelFor(admission.arenas.size(), [&](std::size_t task) {
    const std::size_t first = task * requestsPerTask;
    const auto share = pairs.subspan(first, std::min(requestsPerTask, pairs.size() - first));
    Arena& arena = admission.arenas[task] = Arena(share.size() * storedBytesPerObject);
    for (const appliers::Pair& pair : share) {
      if (pair.after == nullptr) continue;
      const auto index = static_cast<std::size_t>(pair.after - after.objects.data());
      if (pair.before != nullptr) pair.before->prefetch();
      pair.after->prefetch();
      Findings findings(*pair.after, admission.findings[index]);
      const validate::Verdict verdict = applier.apply(pair, server, schemas, arena, findings);
      checkIgnoredRules(findings);
      admission.entries[index].object = &(admission.stored[index] = verdict.stored);
      admission.entries[index].rejected = verdict.refused;
    }
  });
  return admission;
}

}  // namespace preroll::engine
