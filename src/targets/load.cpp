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
#include "targets/gitops/roots.h"
#include "targets/render/substitute.h"
#include "targets/render_all.h"

namespace preroll::targets {
namespace {

struct FileResult {
  Manifest manifest;
  std::string_view skipReason;
  std::unique_ptr<Gap> gap;

  std::size_t digest() const {
    std::size_t all = manifest.broken ? std::hash<std::string_view>()(manifest.source->text()) : 0;
    for (const Node* document : manifest.documents) all += hashOfValue(*document);
    return all;
  }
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
  // A hook names every file that has changed, a snapshot too.
  FileResult result{.skipReason = !file.named                           ? reasonToSkipFound(manifest, discovery)
                                  : reasonToSkip(manifest) == aSnapshot ? aSnapshot
                                                                        : ""};
  std::optional<Gap> gap = result.skipReason == notKubernetes ? unusedValues.gapFor(manifest) : std::nullopt;
  if (!gap) gap = gapIn(manifest, result.skipReason, spec.variables);
  if (gap) result.gap = std::make_unique<Gap>(std::move(*gap));
  if (!result.skipReason.empty() && result.skipReason != unusedPatch) return result;
  manifest.source->isBesideKustomization = !file.named && discovery.kustomizationFolders.contains(parentOf(file.path));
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

std::vector<FileResult> readPlain(const PlainGroup& group, const Discovery& discovery, const LoadOptions& options,
                                  const UnusedValues& unusedValues) {
  std::vector<FileResult> results(group.files.size());
  Progress progress(options.showProgress, "reading files", results.size());
  const auto read = [&](std::size_t index) {
    results[index] = readPlainFile(group.files[index], discovery, group.spec, unusedValues);
    progress.advance();
  };
  parallelFor(results.size(), read, std::clamp<std::size_t>(results.size() / 16, 2, 32));
  return results;
}

/// The CRDs of the plain files, for charts to count on, unless those files form several environments.
std::vector<const Object*> definitionsAmong(std::span<const gitops::PlainFile> files) {
  std::vector<const Object*> definitions;
  std::vector<const Manifest*> manifests;
  for (const gitops::PlainFile& file : files) {
    manifests.push_back(file.manifest);
    for (const Object& object : file.manifest->objects) {
      if (object.isCustomResourceDefinition()) definitions.push_back(&object);
    }
  }
  const bool isOneTarget = !definitions.empty() && files.front().group == files.back().group &&
                           (files.front().group->declared || groupByEnvironment(manifests, "").size() == 1);
  return isOneTarget ? definitions : std::vector<const Object*>();
}

void addPlain(const PlainGroup& group, std::vector<FileResult>& results, const gitops::Roots& roots,
              const LoadOptions& options, Side& input) {
  using Standing = gitops::Roots::Standing;
  std::vector<const Manifest*> manifests;
  manifests.reserve(results.size());
  for (std::size_t index = 0; index < results.size(); ++index) {
    FileResult& result = results[index];
    const FoundFile& file = group.files[index];
    const Standing standing = roots.standingOf(file.path, file.named, group.declared);
    const bool isManifest = result.skipReason.empty() || result.skipReason == unusedPatch;
    if (standing == Standing::applied) {
      input.reached.emplace(input.relative(file.path));
      ++input.files;
    } else if (standing == Standing::unapplied && isManifest) {
      input.unapplied[file.path] = result.digest();
      input.skipped.push_back({file.path, "applied by nothing"});
    } else if (result.skipReason.empty()) {
      for (Diagnostic& finding : result.manifest.diagnostics) finding.declared = group.declared;
      append(input.diagnostics, std::move(result.manifest.diagnostics));
      manifests.push_back(&result.manifest);
    } else {
      input.skipped.push_back({file.path, std::string(result.skipReason)});
    }
    const bool keepsGap = standing == Standing::alone || (standing == Standing::unapplied && !isManifest);
    if (result.gap && keepsGap) input.gaps.push_back(std::move(*result.gap));
  }
  input.files += manifests.size();
  const auto add = [&](Target target) {
    target.declared = group.declared;
    target.isPart = group.isPart;
    input.add(std::move(target), group.spec, options);
    roots.adopt(input.targets.back());
  };
  if (group.declared && !group.isPart) return add(groupTogether(manifests, group.spec.name));
  const std::string name = !input.folder.empty() ? input.folder : group.isPart ? group.spec.name : ".";
  for (Target& target : groupByEnvironment(manifests, name)) add(std::move(target));
}

}  // namespace

Side loadDiscovered(Discovery discovery, const Tree& tree, const LoadOptions& options, const Past& past) {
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
  std::vector<std::vector<FileResult>> groups;
  std::vector<gitops::PlainFile> files;
  for (const PlainGroup& group : discovery.plain) {
    const std::vector<FileResult>& results = groups.emplace_back(readPlain(group, discovery, options, unusedValues));
    for (std::size_t index = 0; index < results.size(); ++index) {
      if (results[index].skipReason.empty())
        files.push_back({&results[index].manifest, &group, group.files[index].named});
    }
  }

  Renders renders(tree, options, past.findChart,
                  discovery.jobs.empty() ? std::vector<const Object*>() : definitionsAmong(files));
  gitops::Roots roots(discovery, files, tree, options, past, input, renders);
  for (std::size_t index = 0; index < groups.size(); ++index)
    addPlain(discovery.plain[index], groups[index], roots, options, input);
  for (Gap& gap : unusedValues.gapsInCharts()) {
    if (roots.standingOf(gap.path, false, std::nullopt) != gitops::Roots::Standing::applied)
      input.gaps.push_back(std::move(gap));
  }
  roots.moveInto(input);
  input.manifests.reserve(input.manifests.size() + files.size());
  for (std::vector<FileResult>& results : groups) {
    for (FileResult& result : results) {
      if (!result.skipReason.empty()) continue;
      // Only a file that is judged by itself is said not to parse.
      const std::string& name = result.manifest.source->name();
      if (result.manifest.broken &&
          (input.unapplied.contains(name) || input.reached.contains(std::string(input.relative(name)))))
        result.manifest.broken = false;
      input.manifests.push_back(std::move(result.manifest));
    }
  }

  std::ranges::sort(input.skipped, {}, &Skipped::path);
  const auto repeated = std::ranges::unique(input.skipped, {}, &Skipped::path);
  input.skipped.erase(repeated.begin(), repeated.end());
  return input;
}

Side load(const std::vector<std::string>& paths, const LoadOptions& options) {
  return loadDiscovered(discover({}, paths, options), {}, options);
}

}  // namespace preroll::targets
