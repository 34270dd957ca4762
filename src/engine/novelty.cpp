#include "engine/novelty.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "engine/schemas.h"
#include "engine/surroundings.h"
#include "support/format.h"
#include "support/parallel.h"
#include "support/text.h"

namespace preroll::engine {
namespace {

/// A renderer's complaint, or a note about one, as both sides would word it.
std::string withoutSide(std::string text) {
  static const RE2 varying(R"( at the base revision|(:|line )\d+)");
  RE2::GlobalReplace(&text, varying, "");
  return text;
}

std::string keyOfFinding(const Diagnostic& finding, const targets::Side& side) {
  const bool isOfFile = finding.object.kind.empty();
  return fmt::format("{}\n{}\n{}\n{}", name(finding.rule), name(finding.severity),
                     isOfFile ? std::string(side.relative(finding.location.file)) : finding.object.text(),
                     isOfFile ? withoutSide(finding.message) : finding.field.text());
}

/// The same for a finding whose file has moved, or whose place in a list has. Its words have to make up for that.
std::string looseKeyOf(const Diagnostic& finding, const targets::Side& /*side*/) {
  static const RE2 index(R"(\[\d+\])");
  std::string key = fmt::format("{}\n{}\n{}\n{}\n{}\n{}", name(finding.rule), name(finding.severity),
                                finding.object.text(), finding.field.text(), withoutSide(finding.message),
                                finding.object.kind.empty() ? finding.location.excerpt.marked : "");
  RE2::GlobalReplace(&key, index, "[]");
  return key;
}

/// Each old finding accounts for one of the new side. Those that are alike in all respects are matched first.
void markKnown(Diagnostics& findings, const Diagnostics& old, const Sides& sides) {
  using KeyOf = std::string (*)(const Diagnostic&, const targets::Side&);
  constexpr KeyOf wholeKeyOf = [](const Diagnostic& finding, const targets::Side& side) {
    return keyOfFinding(finding, side) + '\n' + finding.target + '\n' + finding.message;
  };
  std::vector<bool> isTaken(old.size());
  for (const KeyOf keyOf : std::array<KeyOf, 3>{wholeKeyOf, looseKeyOf, keyOfFinding}) {
    std::multimap<std::string, std::size_t> known;
    for (std::size_t at = 0; at < old.size(); ++at) {
      if (!isTaken[at]) known.emplace(keyOf(old[at], sides.before), at);
    }
    for (Diagnostic& finding : known.empty() ? std::span<Diagnostic>() : findings) {
      if (finding.isOld() || finding.rule == RuleId::brokenGate || finding.rule == RuleId::unplannedChange) continue;
      const auto same = known.extract(keyOf(finding, sides.after));
      if (same.empty()) continue;
      finding.isNew = false;
      isTaken[same.mapped()] = true;
    }
  }
}

void markOldRefusals(const TargetChange& change, std::vector<plan::Plan>& plans) {
  std::map<std::string, std::array<const Node*, 2>> roots;
  for (plan::Plan& plan : plans) {
    if (plan.change.kind != plan::ChangeKind::rejected) continue;
    if (roots.empty()) {
      for (const Object& object : change.before.objects) roots[object.objectName().text()][0] = object.root;
      for (const Object& object : change.after.objects) roots[object.objectName().text()][1] = object.root;
    }
    const auto [was, is] = roots[plan.object.text()];
    plan.change.isRefusedAsBefore = was != nullptr && is != nullptr && sameValue(*was, *is);
  }
}

}  // namespace

void markOldFindings(const config::Settings& settings, const validate::CustomSchemas& givenSchemas, Sides& sides,
                     std::vector<Analysis>& analyses) {
  markKnown(sides.after.diagnostics, sides.before.diagnostics, sides);
  for (Diagnostic& finding : sides.diagnostics) {
    if (finding.rule == RuleId::unrenderedTarget || finding.rule == RuleId::unknownOldSide ||
        (finding.rule == RuleId::uncheckedAdmission && finding.severity == Severity::note))
      finding.isNew = false;
  }
  std::set<std::string> failures;
  for (const std::string& failure : sides.before.failures) failures.insert(withoutSide(failure));
  std::erase_if(sides.after.failures, [&](const std::string& failure) {
    return settings.onlyNew && failures.contains(withoutSide(failure));
  });
  if (std::ranges::all_of(analyses, [](const Analysis& analysis) { return analysis.diagnostics.empty(); })) return;

  // The old side's findings are those of a change that leaves it as it is.
  std::vector<TargetChange> standstill;
  standstill.reserve(sides.changes.size());
  for (const TargetChange& change : sides.changes) {
    const auto isFormer = [&](const Target& old) {
      return sides.before.relative(old.name) == sides.after.relative(change.after.name);
    };
    const Target* old = &change.before;
    // A trial is paired with nothing. It may also be an overlay that a root has let go of, and that is as it was.
    if (change.after.isTrial) {
      const auto former = std::ranges::find_if(sides.before.trials, isFormer);
      const bool wasReached = sides.before.reached.contains(std::string(sides.after.relative(change.after.name)));
      old = former != sides.before.trials.end() ? &*former : wasReached ? &change.after : old;
    }
    TargetChange& same = standstill.emplace_back(old->isTrial ? Target() : *old, *old);
    if (!change.before.applier.name) same.after.applier = change.after.applier;
    if (!change.before.around) same.after.around = change.after.around;
    if (!settings.base) same.after.podSecurity = change.after.podSecurity;
  }
  const Schemas schemas(settings, standstill, givenSchemas);
  const AllSurroundings surroundings(standstill);
  parallelFor(analyses.size(), [&](std::size_t index) {
    Analysis& analysis = analyses[index];
    if (analysis.diagnostics.empty()) return;
    const TargetChange& change = sides.changes[index];
    markKnown(analysis.diagnostics,
              analyse(standstill[index], surroundings.of(index), settings, schemas.of(index), givenSchemas).diagnostics,
              sides);
    markOldRefusals(change, analysis.plans);
    std::erase_if(analysis.plans,
                  [&](const plan::Plan& plan) { return settings.onlyNew && plan.change.isRefusedAsBefore; });
  });
}

}  // namespace preroll::engine
