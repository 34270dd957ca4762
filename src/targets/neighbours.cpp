#include "targets/neighbours.h"

#include <algorithm>

#include "system/paths.h"

namespace preroll::targets {

namespace {

/// Applications of one cluster often each define the namespace that they share.
bool marksEnvironment(const Object& object) { return !object.name.empty() && !object.is("", "Namespace"); }

}  // namespace

Neighbours::Neighbours(const std::vector<TargetChange>& changes, std::span<const TargetSpec> declared)
    : changes_(changes) {
  for (const TargetChange& change : changes) {
    const Target& target = change.after;
    paths_.push_back(
        absolutePath(target.declared && !target.isPart ? declared[*target.declared].path : normalPath(target.name)) +
        '/');
  }
}

std::vector<std::size_t> Neighbours::nearest(std::size_t target, const std::set<std::size_t>& candidates) {
  std::vector<std::size_t> found;
  std::size_t most = 0;
  for (const std::size_t candidate : candidates) {
    const std::size_t shared = sharedFolders(target, candidate);
    const auto isNearer = [&](std::size_t rival) {
      return rival == candidate || sharedFolders(rival, candidate) > shared;
    };
    if (shared < most || std::ranges::any_of(rivalsOf(target), isNearer)) continue;
    if (shared > most) found.clear();
    most = shared;
    found.push_back(candidate);
  }
  return found;
}

const std::set<std::size_t>& Neighbours::rivalsOf(std::size_t target) {
  if (rivals_.empty()) {
    for (std::size_t holder = 0; holder < changes_.size(); ++holder) {
      for (const Object& object : changes_[holder].after.objects) {
        if (marksEnvironment(object)) holders_[Identity::of(object)].push_back(holder);
      }
    }
  }
  const auto [rivals, isNew] = rivals_.try_emplace(target);
  if (!isNew) return rivals->second;
  for (const Object& object : changes_[target].after.objects) {
    if (!marksEnvironment(object)) continue;
    const std::vector<std::size_t>& holders = holders_.at(Identity::of(object));
    rivals->second.insert(holders.begin(), holders.end());
  }
  rivals->second.erase(target);
  return rivals->second;
}

std::size_t Neighbours::sharedFolders(std::size_t a, std::size_t b) const {
  const auto end = std::ranges::mismatch(paths_[a], paths_[b]).in1;
  return static_cast<std::size_t>(std::count(paths_[a].begin(), end, '/'));
}

}  // namespace preroll::targets
