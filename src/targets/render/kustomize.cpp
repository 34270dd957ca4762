#include <algorithm>

#include "system/git.h"
#include "system/paths.h"
#include "targets/render/render.h"
#include "targets/render/source_map.h"
#include "targets/render/substitute.h"

namespace preroll::targets {
namespace {

/// Flux lets a kustomization name files above its folder, and so does preroll, as far as the repository reaches.
bool staysInRepository(const RenderJob& job, const Tree& tree) {
  const std::string top = tree.isCopy() ? tree.copy : repositoryAround(realPath(job.spec.path));
  return !top.empty() && std::ranges::all_of(job.references.files, [&](const std::string& file) {
    return isWithin(realPath(tree.onDisk(file)), top);
  });
}

}  // namespace

Manifest renderKustomization(const RenderJob& job, const Tree& tree, const LoadOptions& options) {
  if (!job.references.missing.empty()) {
    throw Failure(job.references.missing +
                  ", which does not exist; if it is generated, make it first or --exclude the overlay");
  }
  if (!job.references.remote.empty() && !options.allowNetwork) throw NeedsNetwork(job.references.remote);
  Invocation command{.words = {"kustomize", "build"}};
  if (!isInstalled("kustomize")) {
    if (!isInstalled("kubectl")) throw Failure("neither kustomize nor kubectl is installed, or on PATH");
    command.words = {"kubectl", "kustomize"};
  }
  command.words.push_back(asOperand(tree.onDisk(job.spec.path)));
  if (job.references.usesHelm) command.words.emplace_back("--enable-helm");
  if (job.references.leavesFolder && staysInRepository(job, tree)) {
    command.words.emplace_back("--load-restrictor=LoadRestrictionsNone");
  }
  const std::string here = tree.isCopy() ? tree.onDisk(".") : absolutePath(".");
  std::vector<std::string> inputs;
  inputs.reserve(job.references.files.size());
  for (const std::string& file : job.references.files) inputs.push_back(tree.onDisk(file));
  for (const std::string& folder : job.references.folders) {
    if (job.references.usesHelm && exists(tree.onDisk(folder + "/Chart.yaml"))) inputs.push_back(tree.onDisk(folder));
  }
  Manifest manifest = parseManifest(job.file, runRenderer(std::move(command), options, here + '/', "", inputs));
  for (Diagnostic& diagnostic : manifest.diagnostics) diagnostic.location = {.file = job.file};
  manifest.source->sourceMap = makeKustomizeSourceMap(tree, job.references.files);
  substitute(manifest, options.variables);
  return manifest;
}

}  // namespace preroll::targets
