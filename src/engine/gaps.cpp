#include "engine/gaps.h"

#include <algorithm>

#include "support/format.h"
#include "support/text.h"
#include "system/paths.h"
#include "targets/unplanned.h"

namespace preroll::engine {

namespace {

using targets::Gap;
using targets::Unplanned;

/// Declared targets may overlap, so every one that the gap touches counts.
bool isGated(const Unplanned& unplanned, const config::Settings& settings) {
  const Gap& gap = *unplanned.gap;
  if (gap.declared) return settings.gatesOf(gap.declared).any();
  if (settings.gatesOf(unplanned.change != nullptr ? unplanned.change->after.declared : std::nullopt).any())
    return true;
  const std::string path = absolutePath(gap.path);
  for (std::size_t index = 0; index < settings.load.targets.size(); ++index) {
    const std::string target = absolutePath(settings.load.targets[index].path);
    const bool touches = isWithin(path, target) || (gap.kind == Gap::Kind::changed && isWithin(target, path));
    if (touches && settings.gatesOf(index).any()) return true;
  }
  return false;
}

std::string subjectOf(const Unplanned& unplanned) {
  const std::vector<const Object*>& objects = unplanned.objects;
  if (objects.empty())
    return unplanned.gap->kind == Gap::Kind::target ? "the target " + unplanned.gap->name : "a change";
  const std::string first = objects.front()->objectName().text();
  return objects.size() == 1 ? first : first + " and " + counted(std::ssize(objects) - 1, "other object");
}

Diagnostic findingFor(const Unplanned& unplanned) {
  const Gap& gap = *unplanned.gap;
  const bool isOld = unplanned.onOldSide && gap.kind != Gap::Kind::changed;
  Diagnostic finding = diagnose(RuleId::unplannedChange, {.file = gap.file.empty() ? gap.path : gap.file},
                                fmt::format("{} could not be planned, because {}{} {}", subjectOf(unplanned),
                                            isOld ? "on the old side " : "", gap.path, gap.reason),
                                gap.help);
  // The old side's file may be gone, so the finding goes where the object is now.
  if (isOld && !unplanned.objects.empty()) {
    const Object& object = *unplanned.objects.front();
    finding.location = object.locate(object["metadata"]["name"]);
  }
  finding.declared = gap.declared;
  finding.applier = unplanned.change != nullptr ? unplanned.change->after.applier.resolved() : gap.applier;
  if (unplanned.objects.size() == 1) finding.object = unplanned.objects.front()->objectName();
  return finding;
}

}  // namespace

void reportGaps(const config::Settings& settings, Sides& sides) {
  if (settings.allowEmpty) {
    for (targets::Side* side : {&sides.before, &sides.after})
      std::erase_if(side->gaps, [](const Gap& gap) { return gap.isBlank; });
  }
  // Only a revision or a folder has gaps of its own, by which to tell whether one on the new side has changed.
  const bool showsChanges = settings.base || (settings.from && !sides.before.snapshot);
  for (const Unplanned& unplanned : targets::findUnplanned(sides.before, sides.after, sides.changes)) {
    if (unplanned.gap->kind == Gap::Kind::input && !showsChanges && unplanned.objects.empty()) continue;
    // Values that a root has let go of have not changed for that.
    if (unplanned.gap->kind == Gap::Kind::input && !unplanned.onOldSide &&
        sides.before.reached.contains(std::string(sides.after.relative(unplanned.gap->path))))
      continue;
    const bool gated = isGated(unplanned, settings);
    const bool isNews =
        unplanned.onOldSide || (!unplanned.gap->isFault && (showsChanges || !unplanned.objects.empty()));
    if (!gated && !isNews) continue;
    Diagnostic& finding = sides.diagnostics.emplace_back(findingFor(unplanned));
    if (gated) finding.severity = Severity::error;
  }
}

}  // namespace preroll::engine
