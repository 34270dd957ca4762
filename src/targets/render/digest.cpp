#include <algorithm>

#include "targets/discovery/walk.h"
#include "targets/render/helm/dependencies.h"
#include "targets/render/render.h"

namespace preroll::targets {

std::size_t digestOfInputs(const RenderJob& job, const Tree& tree) {
  std::size_t digest = 0;
  const auto add = [&](std::string_view text) { digest = digest * 31 + std::hash<std::string_view>()(text); };
  const auto addFile = [&](const std::string& file) { add(substituted(tree.textOf(file), job.spec.variables)); };
  const auto addChart = [&](const std::string& chart) {
    if (!exists(tree.onDisk(joinPath(chart, "Chart.yaml")))) return;
    for (const std::string& folder : foldersOfChart(chart, tree)) {
      // What git ignores, such as fetched archives, is in the working tree alone.
      Listing listing;
      if (isFolder(tree.onDisk(folder))) walk(folder, tree, {}, listing, Walk::anyFile);
      for (const FoundFile& file : listing.files) {
        add(pathBelow(file.path, folder));
        addFile(file.path);
      }
    }
  };
  add(job.spec.ns);
  add(job.spec.release);
  for (const auto* list : {&job.spec.set, &job.spec.setString, &job.spec.apiVersions})
    std::ranges::for_each(*list, add);
  std::ranges::for_each(job.spec.values, addFile);
  std::ranges::for_each(job.references.files, addFile);
  std::ranges::for_each(job.references.folders, addChart);
  addChart(job.spec.path);
  return digest;
}

}  // namespace preroll::targets
