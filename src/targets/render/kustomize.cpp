#include <algorithm>

#include "system/cleanup.h"
#include "system/git.h"
#include "system/paths.h"
#include "targets/discovery/walk.h"
#include "targets/reach/cluster_outline.h"
#include "targets/render/render.h"
#include "targets/render/source_map.h"
#include "targets/render/staged_overlay.h"
#include "targets/render/substitute.h"

namespace preroll::targets {
namespace {

constexpr const char* supplyBase = "pass --allow-network, or vendor it";

/// Flux lets a kustomization name files above its folder, and so does preroll, as far as the repository reaches.
bool liftsRestrictions(const RenderJob& job, const Tree& tree) {
  if (!job.references.leavesFolder) return false;
  const std::string top = tree.isCopy() ? tree.copy : repositoryAround(realPath(job.spec.path));
  const auto isInside = [&](const std::string& path) { return isWithin(tree.real(path), top); };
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

/// An overlay whose remote bases lie in folders that the user has named.
std::string buildWithSources(const RenderJob& job, const Tree& tree, const LoadOptions& options) {
  const std::string top = repositoryAround(realPath(job.spec.path));
  const Checkout here{.tree = tree, .top = relativePath(top.empty() ? "/" : top)};
  StagedOverlay overlay(here, job.spec.path, {});
  overlay.gather({}, here, options);
  if (!overlay.leftOut().empty()) throw needsNetwork(shownAddress(overlay.leftOut().front()), supplyBase);
  return overlay.build(job.spec.name, options.versionFor(job.spec), options);
}

std::string buildInPlace(const RenderJob& job, const Tree& tree, const LoadOptions& options) {
  std::optional<TemporaryFolder> scratch;
  const Tree built = job.references.fetchesChart && !tree.isCopy()
                         ? copyOfInputs(job.references, tree, scratch.emplace().path())
                         : tree;
  Invocation command =
      kustomizeCommand(asOperand(built.onDisk(job.spec.path)), job.references, options.versionFor(job.spec));
  if (liftsRestrictions(job, tree)) command.words.emplace_back(withoutRestrictions);
  const std::string here = built.isCopy() ? built.onDisk(".") : absolutePath(".");
  std::vector<std::string> inputs;
  inputs.reserve(job.references.files.size());
  for (const std::string& file : job.references.files) inputs.push_back(tree.onDisk(file));
  for (const std::string& chart : job.references.charts) inputs.push_back(tree.onDisk(chart));
  return runRenderer(std::move(command), options, here + '/', "", inputs);
}

std::string build(const RenderJob& job, const Tree& tree, const LoadOptions& options) {
  const References& references = job.references;
  if (!references.remoteBases.empty() && !options.sources.empty()) return buildWithSources(job, tree, options);
  if (!references.remote.empty() && !options.allowNetwork) throw needsNetwork(references.remote, supplyBase);
  const auto run = [&] { return buildInPlace(job, tree, options); };
  if (references.mayReadMore) return run();
  requireCluster(job, tree, options);

  StagedFiles files;
  const auto add = [&](const std::string& file) {
    // kustomize may refuse a link where it would take the file.
    files[absolutePath(file) + linkTarget(tree.onDisk(file))] = tree.textOf(file);
  };
  std::ranges::for_each(references.files, add);
  for (const std::string& chart : references.charts) {
    Listing listing;
    walk(chart, tree, {}, listing, Walk::everything);
    for (const FoundFile& file : listing.files) add(file.path);
  }
  Invocation command = kustomizeCommand(absolutePath(job.spec.path), references, options.versionFor(job.spec));
  if (liftsRestrictions(job, tree)) command.words.emplace_back(withoutRestrictions);
  const std::string question = questionOf(files, command);
  requireOverlay(job.spec.name, files, references, question, options);
  return options.renders->outputOf(question, run, job.spec.path);
}

}  // namespace

Manifest renderKustomization(const RenderJob& job, const Tree& tree, const LoadOptions& options) {
  if (!job.references.refusal.empty()) throw Failure(job.references.refusal);
  if (!job.references.missing.empty()) {
    throw Failure(job.references.missing +
                  ", which does not exist; if it is generated, make it first or --exclude the overlay");
  }
  Manifest manifest = options.renders->manifestOf(job.file, build(job, tree, options));
  manifest.source->sourceMap = makeKustomizeSourceMap(tree, job.references.files);
  substitute(manifest, job.spec.variables);
  return manifest;
}

}  // namespace preroll::targets
