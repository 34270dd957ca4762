#include "engine/base.h"

#include <algorithm>

#include "config/configuration.h"
#include "support/failure.h"
#include "targets/load.h"
#include "targets/pair_targets.h"
#include "targets/reach/widen.h"

namespace preroll::engine {
namespace {

using Extent = targets::ChangedFiles::Extent;

/// What the revision's own configuration says. Without one, today's is the best guess.
struct FormerConfiguration {
  std::optional<targets::LoadOptions> options;
  std::optional<targets::Gap> gap;  ///< It cannot be read, and its values may have been others.
  bool differs = false;
};

FormerConfiguration formerConfiguration(const config::Settings& settings, const targets::Revision& revision) {
  const std::optional<std::string>& file = settings.configurationFile;
  std::optional<std::string> text = file ? revision.textOf(*file) : std::nullopt;
  if (!text) return {};
  FormerConfiguration former{.differs = *text != textIfReadable(*file)};
  try {
    former.options = config::withFlags(config::parseConfiguration(*file, std::move(*text)), settings.flags).load;
  } catch (const Failure&) {
    const auto hasValues = [](const targets::TargetSpec& target) {
      return target.overridesValues() || !target.variables.empty();
    };
    if (!hasValues(settings.load.common) && std::ranges::none_of(settings.load.targets, hasValues)) return former;
    former.gap = {.kind = targets::Gap::Kind::changed,
                  .path = settings.load.root,
                  .reason = "had a configuration that cannot be read, so its old values and variables are unknown",
                  .help = "plan against the cluster with --live",
                  .file = *file};
  }
  return former;
}

/// A fault in the base revision must not block the change that mends it.
void noteOldFaults(const targets::Side& before, Diagnostics& diagnostics) {
  constexpr const char* help = "plans that involve it rest on the new side alone";
  for (const std::string& failure : before.failures) {
    if (!before.concernsTrial(failure))
      diagnostics.push_back(diagnose(RuleId::unknownOldSide, {.file = "."}, failure, help));
  }
  for (const Diagnostic& finding : before.diagnostics) {
    if (before.concernsTrial(finding.target)) continue;
    // What a delivered target lacks on the old side alone is an unplanned change.
    if ((finding.rule == RuleId::unrenderedTarget && finding.object.name.empty()) ||
        finding.rule == RuleId::unknownOldSide)
      diagnostics.push_back(finding);
  }
  for (const Manifest& manifest : before.manifests) {
    if (!manifest.broken || !manifest.looksLikeKubernetes()) continue;
    diagnostics.push_back(diagnose(RuleId::unknownOldSide, {.file = manifest.source->name()},
                                   "this file does not parse in the old revision", help));
  }
}

std::shared_ptr<targets::Selection> selectionFor(const targets::LoadOptions& options, const std::string& top) {
  std::vector<std::string> urls = options.repositories->remotesOf(top);
  for (const auto& [url, folder] : options.sources) urls.push_back(url);
  return std::make_shared<targets::Selection>(options.allowNetwork ? std::nullopt : std::optional(urls));
}

/// Only a render shows what a target leads to and what it needs, so both sides are read in rounds. Each renders what
/// the last one found to be in reach, and takes all earlier renders from memory.
void readInRounds(const targets::LoadOptions& options, targets::ChangedFiles changed, const targets::Tree& oldTree,
                  const Sides& sides, const std::function<void()>& readBoth) {
  const targets::Tree newTree;
  targets::HiddenCharts oldCharts(oldTree, options, changed);
  targets::HiddenCharts newCharts(newTree, options, changed);
  targets::Selection& selection = *options.selection;
  selection.changedFiles = {changed.paths.begin(), changed.paths.end()};
  selection.leavesOutClusters = std::ranges::count(changed.paths, ".sourceignore", baseNameOf) == 0;
  while (true) {
    selection.wantsParents = changed.extent == Extent::targets;
    readBoth();
    // Whether a loose file is judged by itself depends on whether there are roots.
    const auto mayBeRoot = [](const auto& entry) { return entry.second.mayLeadOn(); };
    if (!selection.wantsParents && !sides.after.hasRoots && std::ranges::any_of(sides.after.leftOut, mayBeRoot)) {
      changed.extent = Extent::targets;
      continue;
    }
    const std::size_t known = selection.wanted.size();
    selection.wanted.merge(targets::targetsInReach({sides.before, oldCharts}, {sides.after, newCharts}, changed));
    if (selection.wanted.size() == known) return;
  }
}

}  // namespace

void loadNewSide(const config::Settings& settings, const targets::Tree& tree, targets::Discovery discovery,
                 Sides& sides) {
  const targets::Side places{.folder = discovery.folder};
  const auto findPast = [&](const Target& chart) { return targets::formerChart(sides.before, places, chart); };
  sides.after = targets::loadDiscovered(std::move(discovery), tree, settings.load, {findPast, &sides.before});
}

void loadAgainstRevision(config::Settings& settings, const targets::Tree& tree, const targets::Discovery& discovery,
                         targets::Revision& revision, Sides& sides) {
  const FormerConfiguration former = formerConfiguration(settings, revision);
  targets::ChangedFiles changed{.extent = Extent::everything};
  if (settings.onlyNew && !former.differs) changed = revision.changedFiles();
  const auto hasFiles = [](const targets::PlainGroup& group) { return !group.files.empty(); };
  sides.isUntouched =
      changed.extent == Extent::nothing && (!discovery.jobs.empty() || std::ranges::any_of(discovery.plain, hasFiles));
  if (sides.isUntouched) return;
  if (changed.extent != Extent::everything) settings.load.selection = selectionFor(settings.load, revision.top());
  revision.prepare(former.options, discovery.folder);

  // A chart is rendered as an upgrade of its old side, so that comes first.
  const auto readBoth = [&] {
    sides.after = {};
    sides.before = revision.load();
    loadNewSide(settings, tree, discovery, sides);
  };
  settings.load.selection ? readInRounds(settings.load, std::move(changed), revision.tree(), sides, readBoth)
                          : readBoth();
  if (former.gap) sides.before.gaps.push_back(*former.gap);
  revision.addMovedIn(sides.before, sides.after);
  noteOldFaults(sides.before, sides.diagnostics);
}

}  // namespace preroll::engine
