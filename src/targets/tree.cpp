#include "targets/tree.h"

namespace preroll::targets {

std::string Tree::onDisk(const std::string& path) const {
  if (!isCopy()) return path;
  std::string absolute = absolutePath(path);
  if (!isWithin(absolute, top)) absolute = realPath(absolute);
  return isWithin(absolute, top) ? joinPath(copy, pathBelow(absolute, top)) : absolute;
}

std::string Tree::real(const std::string& path) const {
  std::unique_lock lock(memory->mutex);
  if (const auto known = memory->realPaths.find(path); known != memory->realPaths.end()) return known->second;
  lock.unlock();
  std::string found = realPath(onDisk(path));
  lock.lock();
  return memory->realPaths[path] = std::move(found);
}

std::string Tree::shown(const std::string& path) const {
  if (!originals) return path;
  const auto found = originals->find(path);
  return found != originals->end() ? found->second : path;
}

}  // namespace preroll::targets
