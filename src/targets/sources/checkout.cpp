#include "targets/sources/checkout.h"

#include "support/text.h"
#include "targets/discovery/walk.h"

namespace preroll::targets {

bool Checkout::holds(const std::string& path) const {
  return isWithin(tree.real(path), tree.real(top)) && isWithin(absolutePath(path), absolutePath(top));
}

void Checkout::confine(const std::string& path) const {
  if (!holds(path)) throw Failure(quote(tree.shown(path)) + " leads out of the repository");
}

std::string Checkout::resolve(const std::string& folder, std::string_view path) const {
  std::string resolved = path.starts_with('/') ? joinPath(top, "." + std::string(path)) : joinPath(folder, path);
  confine(resolved);
  return resolved;
}

std::string Checkout::below(const std::string& path) const {
  return std::string(pathBelow(absolutePath(path), absolutePath(top)));
}

std::vector<std::string> Checkout::filesIn(const std::string& path) const {
  tree.require(path);
  if (isRegularFile(tree.onDisk(path))) return {path};
  Listing listing;
  if (isFolder(tree.onDisk(path))) walk(path, tree, {}, listing, Walk::anyEntry);
  std::vector<std::string> files;
  files.reserve(listing.files.size());
  for (FoundFile& file : listing.files) files.push_back(std::move(file.path));
  return files;
}

std::vector<std::string> Checkout::filesLike(const Glob& glob) const {
  std::vector<std::string> found;
  for (const std::string& file : filesIn(resolve(top, glob.folder()))) {
    if (std::string path = below(file); glob.matches(path)) found.push_back(std::move(path));
  }
  return found;
}

}  // namespace preroll::targets
