#include "targets/load.h"

#include <algorithm>
#include <set>

#include "support/parallel.h"
#include "support/text.h"
#include "system/paths.h"
#include "system/progress.h"
#include "targets/discovery/discovery.h"
#include "targets/discovery/environments.h"
#include "targets/discovery/recognise.h"
#include "targets/discovery/values_files.h"
#include "targets/render/substitute.h"
#include "targets/render_all.h"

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

FileResult readPlainFile(const FoundFile& file, const Discovery& discovery, const TargetSpec& spec,
                         const UnusedValues& unusedValues) {
  Manifest manifest = parseManifest(file.path, readFile(file.onDisk.empty() ? file.path : file.onDisk));
  FileResult result{.skipReason = file.named ? "" : reasonToSkipFound(manifest, discovery)};
  std::optional<Gap> gap = result.skipReason == notKubernetes ? unusedValues.gapFor(manifest) : std::nullopt;
  if (!gap) gap = gapIn(manifest, result.skipReason, spec.variables);
  if (gap) result.gap = std::make_unique<Gap>(std::move(*gap));
  if (!result.skipReason.empty()) return result;
  substitute(manifest, spec.variables);
  for (Diagnostic& finding : manifest.diagnostics) {
    finding.applier = spec.applier.resolved();
    // Flux reads plain files with kustomize, which refuses what kubectl lets pass.
    if (finding.applier == ApplierName::flux && finding.rule == RuleId::duplicateKey)
      finding.severity = Severity::error;
  }
  result.manifest = std::move(manifest);
  return result;
}

void readPlain(const PlainGroup& group, const Discovery& discovery, const LoadOptions& options,
               const UnusedValues& unusedValues, Side& input) {
  std::vector<FileResult> results(group.files.size());
  Progress progress(options.showProgress, "reading files", results.size());
  const auto read = [&](std::size_t index) {
    results[index] = readPlainFile(group.files[index], discovery, group.spec, unusedValues);
    progress.advance();
  };
  parallelFor(results.size(), read, std::clamp<std::size_t>(results.size() / 16, 2, 32));

  const std::size_t first = input.manifests.size();
  input.manifests.reserve(first + results.size());
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (results[index].gap) input.gaps.push_back(std::move(*results[index].gap));
    if (results[index].skipReason.empty()) {
      for (Diagnostic& finding : results[index].manifest.diagnostics) finding.declared = group.declared;
      append(input.diagnostics, std::move(results[index].manifest.diagnostics));
      input.manifests.push_back(std::move(results[index].manifest));
    } else {
      input.skipped.push_back({group.files[index].path, std::string(results[index].skipReason)});
    }
  }
  const std::span<const Manifest> manifests = std::span(input.manifests).subspan(first);
  input.files += manifests.size();
  const auto add = [&](Target target) {
    target.declared = group.declared;
    target.isPart = group.isPart;
    input.add(std::move(target), group.spec, options);
  };
  if (group.declared && !group.isPart) return add(groupTogether(manifests, group.spec.name));
  const std::string name = !input.folder.empty() ? input.folder : group.isPart ? group.spec.name : ".";
  for (Target& target : groupByEnvironment(manifests, name)) add(std::move(target));
}

}  // namespace

Side loadDiscovered(Discovery discovery, const Tree& tree, const LoadOptions& options, const FindPast& findPast) {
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
  const UnusedValues unusedValues(discovery.jobs, tree, options);
  for (const PlainGroup& group : discovery.plain) readPlain(group, discovery, options, unusedValues, input);
  renderAll(discovery.jobs, tree, options, findPast, input);
  std::ranges::move(unusedValues.gapsInCharts(), std::back_inserter(input.gaps));

  std::ranges::sort(input.skipped, {}, &Skipped::path);
  const auto repeated = std::ranges::unique(input.skipped, {}, &Skipped::path);
  input.skipped.erase(repeated.begin(), repeated.end());
  return input;
}

Side load(const std::vector<std::string>& paths, const LoadOptions& options) {
  return loadDiscovered(discover({}, paths, options), {}, options);
}

}  // namespace preroll::targets
