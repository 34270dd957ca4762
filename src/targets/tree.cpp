#include "targets/tree.h"

namespace preroll::targets {

std::string Tree::onDisk(const std::string& path) const {
  if (!isCopy()) return path;
  std::string absolute = absolutePath(path);
  if (!isWithin(absolute, top)) absolute = realPath(absolute);
  return isWithin(absolute, top) ? joinPath(copy, pathBelow(absolute, top)) : absolute;
}

std::string Tree::shown(const std::string& path) const {
  if (!originals) return path;
  const auto found = originals->find(path);
  return found != originals->end() ? found->second : path;
}

}  // namespace preroll::targets
