#include "targets/old_side/departed.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "manifest/identity.h"
#include "support/text.h"
#include "targets/discovery/recognise.h"
#include "targets/load.h"

namespace preroll::targets {

namespace {

/// The outermost chart that a file of the copy lies in; empty if there is none.
std::string chartAround(const std::string& file, const Tree& tree) {
  std::string chart;
  for (std::string_view folder = file; folder != tree.top;) {
    folder = parentOf(folder);
    if (exists(tree.onDisk(joinPath(folder, "Chart.yaml")))) chart = folder;
  }
  return chart;
}

/// The plain manifests that have changed or gone, and the overlays and charts that have gone.
std::set<std::string> placesLeft(const Git& git, const std::string& commit, const Tree& tree, const Scope& scope) {
  const std::string changed = git.require({"diff-index", "--name-only", "-z", "--diff-filter=DMT", commit, "--"});
  std::set<std::string> places;
  for (const std::string_view name : split(changed, '\0')) {
    if (!isDataFileName(baseNameOf(name))) continue;
    const std::string absolute = joinPath(tree.top, name);
    const std::string file = relativePath(absolute);
    if (scope.reaches(file) || scope.excludes(file, false) || !isRegularFile(tree.onDisk(file))) continue;
    if (const std::string chart = chartAround(absolute, tree); !chart.empty()) {
      if (!exists(chart + "/Chart.yaml")) places.insert(relativePath(chart + "/Chart.yaml"));
    } else if (isKustomizationName(baseNameOf(file))) {
      if (!exists(file)) places.insert(file);
    } else if (const Manifest old = parseManifest(file, tree.textOf(file));
               reasonToSkip(old).empty() && !looksLikePatch(old)) {
      places.insert(file);
    }
  }
  return places;
}

void dropWhatStayed(Target& target) {
  const Source* source = nullptr;
  Manifest today;
  std::unordered_set<Identity, Identity::Hash> staying;
  std::erase_if(target.objects, [&](const Object& object) {
    if (std::exchange(source, object.source) != object.source) {
      staying.clear();
      today = parseManifest(source->name(), textIfReadable(source->name()));
      for (const Object& kept : today.objects) staying.insert(Identity::of(kept));
    }
    return staying.contains(Identity::of(object));
  });
}

}  // namespace

bool hasArrivals(const Side& before, const Side& after) {
  std::set<std::tuple<std::string_view, std::size_t, std::string_view>> known;
  const auto placeOf = [](const Object& object) {
    return std::tuple(std::string_view(object.source->name()), object.nameHash, object.ns);
  };
  for (const Target& target : before.targets) {
    for (const Object& object : target.objects) {
      if (object.isWorkload()) known.insert(placeOf(object));
    }
  }
  return std::ranges::any_of(after.targets, [&](const Target& target) {
    return std::ranges::any_of(target.objects,
                               [&](const Object& o) { return o.isWorkload() && !known.contains(placeOf(o)); });
  });
}

void addDeparted(const Git& git, const std::string& commit, const Tree& tree, const Scope& scope, LoadOptions options,
                 Side& before) {
  std::erase_if(options.targets, [&](const TargetSpec& target) {
    const bool lacksChart = target.values.size() > options.common.values.size() &&
                            !exists(tree.onDisk(joinPath(target.path, "Chart.yaml")));
    return exists(target.path) || !exists(tree.onDisk(target.path)) || lacksChart;
  });
  std::set<std::string> places = placesLeft(git, commit, tree, scope);
  for (const TargetSpec& target : options.targets) places.insert(target.path);
  if (places.empty()) return;

  Discovery discovery = discover(tree, {places.begin(), places.end()}, options);
  // The files of an overlay have left with it.
  std::set<std::string_view> rendered;
  for (const RenderJob& job : discovery.jobs) rendered.insert(job.references.files.begin(), job.references.files.end());
  for (PlainGroup& group : discovery.plain) {
    std::erase_if(group.files, [&](const FoundFile& file) { return rendered.contains(file.path); });
  }
  Side left = loadDiscovered(std::move(discovery), tree, options);
  for (Target& target : left.targets) {
    if (target.delivery) continue;
    if (!target.rendered) dropWhatStayed(target);
    before.departed.push_back(std::move(target));
  }
  for (Gap& gap : left.gaps) {
    gap.declared.reset();
    before.gaps.push_back(std::move(gap));
  }
  std::ranges::move(left.manifests, std::back_inserter(before.manifests));
  std::ranges::move(left.names, std::back_inserter(before.names));
}

}  // namespace preroll::targets
