#include "targets/tree.h"

namespace preroll::targets {
namespace {

/// An empty answer is not kept, since a copy of a revision may get that file later.
template <typename Find>
std::string remembered(std::unordered_map<std::string, std::string>& answers, std::mutex& mutex,
                       const std::string& path, const Find& find) {
  std::unique_lock lock(mutex);
  if (const auto known = answers.find(path); known != answers.end()) return known->second;
  lock.unlock();
  std::string found = find();
  lock.lock();
  if (!found.empty()) answers.emplace(path, found);
  return found;
}

}  // namespace

std::string Tree::onDisk(const std::string& path) const {
  if (!isCopy()) return path;
  std::string absolute = absolutePath(path);
  if (!isWithin(absolute, top)) absolute = realPath(absolute);
  return isWithin(absolute, top) ? joinPath(copy, pathBelow(absolute, top)) : absolute;
}

std::string Tree::real(const std::string& path) const {
  return remembered(memory->realPaths, memory->mutex, path, [&] { return realPath(onDisk(path)); });
}

std::string Tree::textOf(const std::string& path) const {
  return remembered(memory->texts, memory->mutex, path, [&] { return textIfReadable(onDisk(path)); });
}

const Manifest& Tree::manifestOf(const std::string& path) const {
  std::unique_lock lock(memory->mutex);
  if (const auto known = memory->manifests.find(path); known != memory->manifests.end()) return known->second;
  lock.unlock();
  Manifest parsed = parseManifest(shown(path), textOf(path));
  lock.lock();
  return memory->manifests.try_emplace(path, std::move(parsed)).first->second;
}

std::string Tree::shown(const std::string& path) const {
  if (!originals) return path;
  const auto found = originals->find(path);
  return found != originals->end() ? found->second : path;
}

}  // namespace preroll::targets
