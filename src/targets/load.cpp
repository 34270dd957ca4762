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
  std::unique_ptr<Gap> gap;
};

std::string_view reasonToSkipFound(const Manifest& manifest, const Discovery& discovery) {
  if (const std::string_view reason = reasonToSkip(manifest); !reason.empty()) return reason;
  const auto& folders = discovery.kustomizationFolders;
  const bool liesWithKustomization =
      !folders.empty() && findAtOrAbove(folders, manifest.source->name()) != folders.end();
  return liesWithKustomization && looksLikePatch(manifest) ? unusedPatch : "";
}

FileResult readPlainFile(const FoundFile& file, const Discovery& discovery, const LoadOptions& options) {
  Manifest manifest = parseManifest(file.path, readFile(file.onDisk.empty() ? file.path : file.onDisk));
  FileResult result{.skipReason = file.named ? "" : reasonToSkipFound(manifest, discovery)};
  if (auto gap = gapIn(manifest, result.skipReason, options.variables))
    result.gap = std::make_unique<Gap>(std::move(*gap));
  if (!result.skipReason.empty()) return result;
  substitute(manifest, options.variables);
  result.manifest = std::move(manifest);
  return result;
}

void addTarget(Target target, const TargetSpec& spec, std::optional<std::size_t> declared, bool isPart, Side& input) {
  target.declared = declared;
  target.isPart = isPart;
  if (!spec.ns.empty()) setDefaultNamespace(target.objects, input.keep(spec.ns));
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
    if (results[index].gap) input.gaps.push_back(std::move(*results[index].gap));
    if (results[index].skipReason.empty()) {
      append(input.diagnostics, std::move(results[index].manifest.diagnostics));
      input.manifests.push_back(std::move(results[index].manifest));
    } else {
      input.skipped.push_back({group.files[index].path, std::string(results[index].skipReason)});
    }
  }
  const std::span<const Manifest> manifests = std::span(input.manifests).subspan(first);
  input.files += manifests.size();
  if (group.declared && !group.isPart) {
    return addTarget(groupTogether(manifests, group.spec.name), group.spec, group.declared, false, input);
  }
  const std::string name = !input.folder.empty() ? input.folder : group.isPart ? group.spec.name : ".";
  for (Target& target : groupByEnvironment(manifests, name)) {
    addTarget(std::move(target), group.spec, group.declared, group.isPart, input);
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

Gap gapFor(const RenderJob& job, const RenderResult& result, const Tree& tree, const LoadOptions& options) {
  return {.kind = Gap::Kind::target,
          .path = job.spec.path,
          .reason = result.needsNetwork ? "needs the network" : "does not render",
          .help = result.needsNetwork ? "pass --allow-network, or vendor what it needs"
                                      : "mend it, or plan against the cluster with --live",
          .digest = digestOfInputs(job, tree, options),
          .isFault = !result.needsNetwork || job.requested,
          .name = job.spec.name,
          .file = job.file,
          .declared = job.declared};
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
    const Manifest& output = results[index].manifest;
    const bool lacksObjects = !results[index].failure.empty() || output.broken ||
                              std::ranges::count(output.diagnostics, RuleId::notAnObject, &Diagnostic::rule) > 0;
    if (lacksObjects) input.gaps.push_back(gapFor(job, results[index], tree, options));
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
    addTarget(std::move(target), job.spec, job.declared ? job.declared : job.partOf, job.partOf.has_value(), input);
  }
}

}  // namespace

Side loadDiscovered(Discovery discovery, const Tree& tree, const LoadOptions& options) {
  Side input{.skipped = std::move(discovery.skipped),
             .files = discovery.renderedFiles,
             .folder = std::move(discovery.folder),
             .bases = std::move(discovery.bases),
             .snapshot = !tree.isCopy() && !discovery.sawFolder};
  for (const auto& [path, reason] : input.skipped) {
    if (reason != ignoredByGit && reason != notRegular) continue;
    input.gaps.push_back(
        {.path = path, .reason = "is " + reason, .help = "make it readable for preroll on both sides, or exclude it"});
  }
  for (const PlainGroup& group : discovery.plain) readPlain(group, discovery, options, input);
  renderAll(discovery.jobs, tree, options, input);

  std::ranges::sort(input.skipped, {}, &Skipped::path);
  const auto repeated = std::ranges::unique(input.skipped, {}, &Skipped::path);
  input.skipped.erase(repeated.begin(), repeated.end());
  return input;
}

Side load(const std::vector<std::string>& paths, const LoadOptions& options) {
  return loadDiscovered(discover({}, paths, options), {}, options);
}

}  // namespace preroll::targets
