#include "sources/load.h"

#include "sources/environments.h"
#include "sources/paths.h"
#include "sources/recognise.h"
#include "sources/walk.h"
#include "support/parallel.h"

namespace preroll::sources {

Input loadTree(const Tree& tree, const std::vector<std::string>& given, const LoadOptions& options) {
  const std::vector<std::string> paths = given.empty() ? std::vector<std::string>{"."} : given;
  Patterns exclude;
  for (const std::string& glob : options.exclude) exclude.add(glob, absolutePath(options.root));
  Input input{.snapshot = !tree.isCopy()};
  Listing listing;
  for (const std::string& path : paths) {
    if (tree.isCopy() && !exists(tree.onDisk(path))) continue;
    if (path != "-" && isFolder(tree.onDisk(path))) {
      walk(normalPath(path), tree, exclude, listing);
      input.snapshot = false;
      if (paths.size() == 1) input.folder = normalPath(path);
    } else {
      listing.files.push_back({path == "-" ? "<stdin>" : normalPath(path), tree.onDisk(path), true});
    }
  }
  std::vector<Manifest> manifests(listing.files.size());
  const auto read = [&](std::size_t index) {
    const FoundFile& file = listing.files[index];
    manifests[index] = parseManifest(file.path, readFile(file.onDisk.empty() ? file.path : file.onDisk));
  };
  parallelFor(manifests.size(), read, 4);
  input.skipped = std::move(listing.skipped);
  for (std::size_t index = 0; index < manifests.size(); ++index) {
    const std::string_view reason = listing.files[index].named ? "" : reasonToSkip(manifests[index]);
    if (reason.empty()) {
      append(input.diagnostics, std::move(manifests[index].diagnostics));
      input.manifests.push_back(std::move(manifests[index]));
    } else {
      input.skipped.push_back({listing.files[index].path, std::string(reason)});
    }
  }
  input.files = input.manifests.size();
  input.targets = groupByEnvironment(input.manifests, input.folder.empty() ? "." : input.folder);
  return input;
}

Input load(const std::vector<std::string>& paths, const LoadOptions& options) { return loadTree({}, paths, options); }

}  // namespace preroll::sources
