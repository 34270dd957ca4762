#include <algorithm>

#include "system/cleanup.h"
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
  const auto isInside = [&](const std::string& path) { return isWithin(realPath(tree.onDisk(path)), top); };
  return !top.empty() && std::ranges::all_of(job.references.files, isInside) &&
         std::ranges::all_of(job.references.charts, isInside);
}

/// kustomize unpacks a chart that it fetches beside the kustomization, so such an overlay is built in a copy.
Tree copyOfInputs(const References& references, const Tree& tree, const std::string& folder) {
  const Tree copy{.top = "/", .copy = folder};
  for (const auto* paths : {&references.files, &references.charts}) {
    for (const std::string& path : *paths) {
      if (!exists(copy.onDisk(path))) copyPath(tree.onDisk(path), copy.onDisk(path));
    }
  }
  return copy;
}

}  // namespace

Manifest renderKustomization(const RenderJob& job, const Tree& tree, const LoadOptions& options) {
  if (!job.references.missing.empty()) {
    throw Failure(job.references.missing +
                  ", which does not exist; if it is generated, make it first or --exclude the overlay");
  }
  if (!job.references.remote.empty() && !options.allowNetwork)
    throw NeedsNetwork(job.references.remote, "pass --allow-network, or vendor it");

  std::optional<TemporaryFolder> scratch;
  const Tree built = job.references.fetchesChart && !tree.isCopy()
                         ? copyOfInputs(job.references, tree, scratch.emplace().path())
                         : tree;
  Invocation command{.words = {"kustomize", "build"}};
  if (!isInstalled("kustomize")) {
    if (!isInstalled("kubectl")) throw Failure("neither kustomize nor kubectl is installed, or on PATH");
    command.words = {"kubectl", "kustomize"};
  }
  command.words.push_back(asOperand(built.onDisk(job.spec.path)));
  if (job.references.usesHelm) command.words.emplace_back("--enable-helm");
  const std::string& version = options.versionFor(job.spec);
  // The flag would override a version that the kustomization gives.
  if (job.references.usesHelm && !job.references.setsKubeVersion && !version.empty())
    command.words.push_back("--helm-kube-version=" + withPatch(version));
  if (job.references.leavesFolder && staysInRepository(job, tree)) {
    command.words.emplace_back("--load-restrictor=LoadRestrictionsNone");
  }
  const std::string here = built.isCopy() ? built.onDisk(".") : absolutePath(".");
  std::vector<std::string> inputs;
  inputs.reserve(job.references.files.size());
  for (const std::string& file : job.references.files) inputs.push_back(tree.onDisk(file));
  for (const std::string& chart : job.references.charts) inputs.push_back(tree.onDisk(chart));
  Manifest manifest = parseManifest(job.file, runRenderer(std::move(command), options, here + '/', "", inputs));
  for (Diagnostic& diagnostic : manifest.diagnostics) diagnostic.location = {.file = job.file};
  manifest.source->sourceMap = makeKustomizeSourceMap(tree, job.references.files);
  substitute(manifest, job.spec.variables);
  return manifest;
}

}  // namespace preroll::targets
