#include "targets/discovery/environments.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "manifest/identity.h"
#include "system/paths.h"

namespace preroll::targets {
namespace {

using Folders = std::unordered_set<std::string_view>;

std::string_view folderOf(const Source& source) { return parentOf(source.name()); }

bool isTop(std::string_view folder) { return folder == "." || folder == "/"; }

void insertWithParents(std::string_view folder, Folders& folders) {
  while (folders.insert(folder).second && !isTop(folder)) folder = parentOf(folder);
}

struct Twins {
  Folders holdOne;   ///< Folders with a twin somewhere below them.
  Folders holdBoth;  ///< Folders with both of a pair below them.

  void add(std::string_view a, std::string_view b) {
    insertWithParents(a, holdOne);
    insertWithParents(b, holdOne);
    while (!isWithin(b, a) && !isTop(a)) a = parentOf(a);
    insertWithParents(a, holdBoth);
  }

  std::string_view environmentOf(std::string_view folder) const {
    if (holdBoth.contains(folder)) return folder;
    while (!isTop(folder) && !holdBoth.contains(parentOf(folder))) folder = parentOf(folder);
    return holdOne.contains(folder) ? folder : parentOf(folder);
  }
};

Twins findTwins(std::span<const Manifest* const> manifests, std::span<const Object> objects) {
  Twins twins;
  const auto isElsewhere = [&](const Manifest* manifest) {
    return folderOf(*manifest->source) != folderOf(*manifests.front()->source);
  };
  if (std::ranges::none_of(manifests, isElsewhere)) return twins;

  std::unordered_map<Identity, const Source*, Identity::Hash> lastSource(objects.size());
  for (const Object& object : objects) {
    if (object.name.empty()) continue;
    const Source* last = std::exchange(lastSource[Identity::of(object)], object.source);
    if (last != nullptr && folderOf(*last) != folderOf(*object.source))
      twins.add(folderOf(*last), folderOf(*object.source));
  }
  return twins;
}

void addTo(Target& target, const Manifest& manifest) {
  target.objects.insert(target.objects.end(), manifest.objects.begin(), manifest.objects.end());
  target.complete = target.complete && !manifest.broken;
}

}  // namespace

Target groupTogether(std::span<const Manifest* const> manifests, const std::string& name) {
  Target target{.name = name};
  target.objects.reserve(manifests.size());
  for (const Manifest* manifest : manifests) addTo(target, *manifest);
  return target;
}

std::vector<Target> groupByEnvironment(std::span<const Manifest* const> manifests, const std::string& name) {
  std::vector<Target> targets;
  Target all = groupTogether(manifests, name);
  const Twins twins = findTwins(manifests, all.objects);
  if (twins.holdBoth.empty()) {
    if (!manifests.empty()) targets.push_back(std::move(all));
    return targets;
  }
  std::map<std::string_view, Target> byFolder;
  for (const Manifest* manifest : manifests)
    addTo(byFolder[twins.environmentOf(folderOf(*manifest->source))], *manifest);
  for (auto& [folder, target] : byFolder) {
    target.name = folder;
    targets.push_back(std::move(target));
  }
  return targets;
}

}  // namespace preroll::targets
