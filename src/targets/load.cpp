#include "targets/load.h"

#include <algorithm>
#include <set>

#include "support/format.h"
#include "support/parallel.h"
#include "support/text.h"
#include "system/paths.h"
#include "system/progress.h"
#include "targets/discovery/discovery.h"
#include "targets/discovery/environments.h"
#include "targets/discovery/recognise.h"
#include "targets/owners.h"
#include "targets/render/substitute.h"

namespace preroll::targets {
namespace {

struct FileResult {
  Manifest manifest;
  std::string_view skipReason;
};

bool liesWithKustomization(std::string_view path, const Discovery& discovery) {
  return std::ranges::any_of(discovery.kustomizationFolders,
                             [&](const std::string& folder) { return isWithin(path, folder); });
}

FileResult readPlainFile(const FoundFile& file, const Discovery& discovery, const LoadOptions& options) {
  Manifest manifest = parseManifest(file.path, readFile(file.onDisk.empty() ? file.path : file.onDisk));
  if (!file.named) {
    if (const std::string_view reason = reasonToSkip(manifest); !reason.empty()) return {.skipReason = reason};
    if (liesWithKustomization(file.path, discovery) && looksLikePatch(manifest)) return {.skipReason = "unused patch"};
  }
  substitute(manifest, options.variables);
  return {.manifest = std::move(manifest)};
}

void addDeclared(Target target, const TargetSpec& spec, std::optional<std::size_t> declared, Side& input) {
  target.declared = declared;
  if (!spec.ns.empty()) setDefaultNamespace(target.objects, input.names.copy(spec.ns));
  input.targets.push_back(std::move(target));
}

void readPlain(const PlainGroup& group, const Discovery& discovery, const LoadOptions& options, Side& input) {
  std::vector<FileResult> results(group.files.size());
  Progress progress(options.showProgress, "reading files", results.size());
  const auto read = [&](std::size_t index) {
    results[index] = readPlainFile(group.files[index], discovery, options);
    progress.advance();
  };
  parallelFor(results.size(), read, std::clamp<std::size_t>(results.size() / 16, 2, 32));

  const std::size_t first = input.manifests.size();
  input.manifests.reserve(first + results.size());
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (results[index].skipReason.empty()) {
      append(input.diagnostics, std::move(results[index].manifest.diagnostics));
      input.manifests.push_back(std::move(results[index].manifest));
    } else {
      input.skipped.push_back({group.files[index].path, std::string(results[index].skipReason)});
    }
  }
  const std::span<const Manifest> manifests = std::span(input.manifests).subspan(first);
  input.files += manifests.size();
  const std::string name = input.folder.empty() ? "." : input.folder;
  if (group.declared) {
    addDeclared(groupTogether(manifests, group.spec.name), group.spec, group.declared, input);
  } else {
    for (Target& target : groupByEnvironment(manifests, name)) input.targets.push_back(std::move(target));
  }
}

struct RenderResult {
  Manifest manifest;
  std::string failure;
  bool needsNetwork = false;
};

RenderResult render(const RenderJob& job, const Tree& tree, const LoadOptions& options) {
  try {
    return {.manifest = (job.renderer == Renderer::helm ? renderChart : renderKustomization)(job, tree, options)};
  } catch (const NeedsNetwork& failure) {
    return {.failure = failure.what(), .needsNetwork = true};
  } catch (const Failure& failure) {
    return {.failure = failure.what()};
  }
}

/// To leave the network alone is no failure, unless the user asked for this very target.
void reportUnrendered(const RenderJob& job, const RenderResult& result, const Tree& tree, Side& input) {
  const std::string what = fmt::format("{} was not rendered{}: {}", job.spec.name,
                                       tree.isCopy() ? " at the base revision" : "", result.failure);
  if (!result.needsNetwork) {
    input.failures.push_back(what);
  } else if (job.requested) {
    input.failures.push_back(what + "; pass --allow-network, or vendor it");
  } else {
    input.diagnostics.push_back(
        diagnose(RuleId::unrenderedTarget, {.file = job.file}, what, "pass --allow-network, or vendor it"));
    input.skipped.push_back({job.spec.path, "needing the network"});
  }
}

std::size_t templatesIn(const Manifest& rendered) {
  std::set<std::string_view> headings;
  for (const std::string_view line : split(rendered.source->text(), '\n')) {
    if (line.starts_with("# Source: ")) headings.insert(line);
  }
  return headings.size();
}

void renderAll(const std::vector<RenderJob>& jobs, const Tree& tree, const LoadOptions& options, Side& input) {
  std::vector<RenderResult> results(jobs.size());
  Progress progress(options.showProgress, tree.isCopy() ? "rendering the base revision" : "rendering", jobs.size());
  parallelFor(jobs.size(), [&](std::size_t index) {
    results[index] = render(jobs[index], tree, options);
    progress.advance();
  });
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const RenderJob& job = jobs[index];
    Target target{.name = job.spec.name, .complete = false};
    if (results[index].failure.empty()) {
      Manifest& manifest = input.manifests.emplace_back(std::move(results[index].manifest));
      for (Diagnostic& diagnostic : manifest.diagnostics) diagnostic.target = job.spec.name;
      append(input.diagnostics, std::move(manifest.diagnostics));
      target = groupTogether({&manifest, 1}, job.spec.name);
      if (job.renderer == Renderer::helm) input.files += templatesIn(manifest);
    } else {
      reportUnrendered(job, results[index], tree, input);
    }
    target.rendered = true;
    addDeclared(std::move(target), job.spec, job.declared, input);
  }
}

}  // namespace

Side loadTree(const Tree& tree, const std::vector<std::string>& paths, const LoadOptions& options) {
  Discovery discovery = discover(tree, paths, options);
  Side input{.skipped = std::move(discovery.skipped),
             .files = discovery.renderedFiles,
             .bases = std::move(discovery.bases),
             .snapshot = !tree.isCopy() && !discovery.sawFolder};
  if (discovery.sawFolder && paths.size() <= 1) input.folder = paths.empty() ? "." : normalPath(paths.front());
  for (const PlainGroup& group : discovery.plain) readPlain(group, discovery, options, input);
  renderAll(discovery.jobs, tree, options, input);

  std::ranges::sort(input.skipped, {}, &Skipped::path);
  const auto repeated = std::ranges::unique(input.skipped, {}, &Skipped::path);
  input.skipped.erase(repeated.begin(), repeated.end());
  return input;
}

Side load(const std::vector<std::string>& paths, const LoadOptions& options) { return loadTree({}, paths, options); }

}  // namespace preroll::targets
