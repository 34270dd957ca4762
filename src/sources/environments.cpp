#include "sources/environments.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "manifest/identity.h"
#include "sources/paths.h"

namespace preroll::sources {
namespace {

using Folders = std::unordered_set<std::string_view>;

std::string_view folderOf(const Manifest& manifest) { return parentOf(manifest.source->name()); }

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

Twins findTwins(std::span<const Manifest> manifests) {
  Twins twins;
  std::size_t objects = 0;
  bool severalFolders = false;
  for (const Manifest& manifest : manifests) {
    objects += manifest.objects.size();
    severalFolders = severalFolders || folderOf(manifest) != folderOf(manifests.front());
  }
  if (!severalFolders) return twins;

  std::unordered_map<Identity, std::string_view, Identity::Hash> lastFolder(objects);
  for (const Manifest& manifest : manifests) {
    const std::string_view folder = folderOf(manifest);
    for (const Object& object : manifest.objects) {
      if (object.name.empty()) continue;
      std::string_view& last = lastFolder.try_emplace(Identity::of(object), folder).first->second;
      if (last != folder) twins.add(last, folder);
      last = folder;
    }
  }
  return twins;
}

void addTo(Target& target, const Manifest& manifest) {
  target.objects.insert(target.objects.end(), manifest.objects.begin(), manifest.objects.end());
  target.complete = target.complete && !manifest.broken;
}

}  // namespace

Target groupTogether(std::span<const Manifest> manifests, const std::string& name) {
  Target target{.name = name};
  for (const Manifest& manifest : manifests) addTo(target, manifest);
  return target;
}

std::vector<Target> groupByEnvironment(std::span<const Manifest> manifests, const std::string& name) {
  std::vector<Target> targets;
  const Twins twins = findTwins(manifests);
  if (twins.holdBoth.empty()) {
    if (!manifests.empty()) targets.push_back(groupTogether(manifests, name));
    return targets;
  }
  std::map<std::string_view, Target> byFolder;
  for (const Manifest& manifest : manifests) addTo(byFolder[twins.environmentOf(folderOf(manifest))], manifest);
  for (auto& [folder, target] : byFolder) {
    target.name = folder;
    targets.push_back(std::move(target));
  }
  return targets;
}

}  // namespace preroll::sources
