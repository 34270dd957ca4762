#include "engine/only_new.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "engine/schemas.h"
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

/// Each old finding accounts for one new one.
void dropKnown(Diagnostics& findings, const Diagnostics& old, const Sides& sides) {
  std::multiset<std::string> known;
  for (const Diagnostic& finding : old) known.insert(keyOfFinding(finding, sides.before));
  std::erase_if(findings, [&](const Diagnostic& finding) {
    return finding.rule != RuleId::brokenGate && finding.rule != RuleId::unplannedChange &&
           !known.extract(keyOfFinding(finding, sides.after)).empty();
  });
}

bool isAsItWas(const TargetChange& change, const ObjectName& name) {
  const auto find = [&](const Target& side) {
    return std::ranges::find_if(side.objects, [&](const Object& object) {
      return object.kind == name.kind && object.ns == name.ns && object.name == name.name;
    });
  };
  const auto was = find(change.before);
  const auto is = find(change.after);
  return was != change.before.objects.end() && is != change.after.objects.end() && sameValue(*was->root, *is->root);
}

}  // namespace

void keepOnlyNew(const config::Settings& settings, const validate::CustomSchemas& givenSchemas, Sides& sides,
                 std::vector<Analysis>& analyses) {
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
  }
  const Schemas schemas(settings, standstill, givenSchemas);
  parallelFor(analyses.size(), [&](std::size_t index) {
    Analysis& analysis = analyses[index];
    if (analysis.diagnostics.empty()) return;
    const TargetChange& change = sides.changes[index];
    dropKnown(analysis.diagnostics, analyse(standstill[index], settings, schemas.of(index), givenSchemas).diagnostics,
              sides);
    std::erase_if(analysis.plans, [&](const plan::Plan& plan) {
      return plan.change.kind == plan::ChangeKind::rejected && isAsItWas(change, plan.object);
    });
  });
  dropKnown(sides.after.diagnostics, sides.before.diagnostics, sides);

  std::set<std::string> failures;
  for (const std::string& failure : sides.before.failures) failures.insert(withoutSide(failure));
  std::erase_if(sides.after.failures,
                [&](const std::string& failure) { return failures.contains(withoutSide(failure)); });
  std::erase_if(sides.diagnostics, [](const Diagnostic& finding) {
    return finding.rule == RuleId::unrenderedTarget || finding.rule == RuleId::unknownOldSide;
  });
}

}  // namespace preroll::engine
