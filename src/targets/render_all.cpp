#include "targets/render_all.h"

#include "support/format.h"
#include "support/parallel.h"
#include "support/text.h"
#include "system/progress.h"
#include "targets/owners.h"
#include "targets/render/helm/source_map.h"

namespace preroll::targets {
namespace {

Target blankTarget(const RenderJob& job, const Tree& tree) {
  return {.name = job.spec.name,
          .declared = job.declared ? job.declared : job.partOf,
          .isPart = job.partOf.has_value(),
          .rendered = true,
          .applier = job.spec.applier,
          .release = job.renderer == Renderer::helm ? std::make_shared<Release>(releaseOf(job, tree)) : nullptr,
          .isTrial = job.isTrial};
}

}  // namespace

std::vector<Side> Renders::run(std::span<const RenderJob* const> jobs) {
  std::vector<Surroundings> surroundings;
  surroundings.reserve(jobs.size());
  for (const RenderJob* job : jobs) {
    Surroundings& around = surroundings.emplace_back(Surroundings{.objects = definitions_});
    if (const auto cluster = options_.clusterFiles->read(job->spec.cluster); cluster && job->renderer == Renderer::helm)
      std::ranges::copy(cluster->wholeObjects(), std::back_inserter(around.objects));
  }

  std::vector<Result> results(jobs.size());
  Progress progress(options_.showProgress && !jobs.empty(),
                    tree_.isCopy() ? "rendering the base revision" : "rendering", jobs.size());
  parallelFor(jobs.size(), [&](std::size_t index) {
    results[index] = render(*jobs[index], surroundings[index]);
    progress.advance();
  });
  std::vector<Side> sides(jobs.size());
  for (std::size_t index = 0; index < jobs.size(); ++index) add(*jobs[index], std::move(results[index]), sides[index]);
  return sides;
}

Renders::Result Renders::render(const RenderJob& job, Surroundings& surroundings) {
  if (job.renderer == Renderer::helm && findPast_ && !job.isTrial)
    surroundings.past = findPast_(blankTarget(job, tree_));
  try {
    if (job.renderer == Renderer::kustomize) return {.output = {.manifest = renderKustomization(job, tree_, options_)}};
    return {.output = renderChart(job, tree_, options_, store_, surroundings)};
  } catch (const LeftOut& whole) {
    return {.leftOut = whole.outline};
  } catch (const Unavailable& failure) {
    return {.failure = failure.what(), .networkHelp = failure.help};
  } catch (const Failure& failure) {
    return {.failure = failure.what()};
  }
}

void Renders::add(const RenderJob& job, Result result, Side& side) {
  Target target = blankTarget(job, tree_);
  TargetSpec spec = job.spec;
  if (result.leftOut) {
    if (!result.leftOut->clusterFiles.empty()) target.cluster = spec.name;
    side.leftOut.emplace(spec.name, std::move(*result.leftOut));
    return side.add(std::move(target), spec, options_);
  }
  if (job.renderer == Renderer::helm && !spec.applier.name)
    spec.applier.name = spec.applier.serverSide == true ? ApplierName::helm4 : result.output.helm;

  const Manifest& output = result.output.manifest;
  const bool lacksObjects = !result.failure.empty() || output.broken ||
                            std::ranges::count(output.diagnostics, RuleId::notAnObject, &Diagnostic::rule) > 0;
  if (lacksObjects && !job.isTrial) side.gaps.push_back(gapFor(job, result));
  target.complete = result.failure.empty() && !output.broken;

  if (result.failure.empty()) {
    append(side.diagnostics, std::move(result.output.manifest.diagnostics));
    target.objects = output.objects;
    if (job.renderer == Renderer::helm) addRelease(job, result.output, target, side);
    side.manifests.push_back(std::move(result.output.manifest));
  } else {
    reportUnrendered(job, result, side);
  }
  for (Diagnostic& finding : side.diagnostics) {
    finding.target = spec.name;
    finding.applier = spec.applier.resolved();
    finding.declared = target.declared;
  }
  for (Gap& gap : side.gaps) gap.applier = spec.applier.resolved();
  side.add(std::move(target), spec, options_);
}

void Renders::addRelease(const RenderJob& job, RenderedChart& chart, Target& target, Side& side) const {
  Release& release = chart.release;
  if (chart.other) {
    release.other = side.manifests.emplace_back(std::move(*chart.other)).objects;
    if (!job.spec.ns.empty()) setDefaultNamespace(release.other, side.keep(job.spec.ns));
  }
  target.release = std::make_shared<Release>(std::move(release));
  if (job.isTrial) return;
  side.files += templatesIn(chart.manifest);
  if (!chart.upgradeFault.empty()) {
    side.diagnostics.push_back(diagnose(
        RuleId::unknownOldSide, {.file = job.file},
        "the chart was rendered as for a first install, since an upgrade does not render: " + chart.upgradeFault,
        "give it the values that an upgrade asks for"));
  }
  if (chart.substitutes.empty()) return;

  const std::string lock = joinPath(job.spec.path, "Chart.lock");
  constexpr const char* help =
      "for the exact version, run `helm dependency build`, or name a folder that has it with --charts";
  side.diagnostics.push_back(diagnose(
      RuleId::assumedDependency, {.file = lock},
      "a locked version is not here, so the chart was rendered with its sibling " + listed(chart.substitutes), help));
  std::string locked;
  for (const Dependency& dependency : dependenciesOf(tree_, job.spec.path)) locked += dependency.locked + ' ';
  side.gaps.push_back({.kind = Gap::Kind::input,
                       .path = lock,
                       .reason = "has changed, and names a version that is not here",
                       .help = help,
                       .digest = std::hash<std::string>()(locked)});
}

/// To leave the network alone is no failure, unless the user asked for this very target.
bool Renders::fails(const RenderJob& job, const Result& result) {
  return result.networkHelp != nullptr ? job.requested : !job.hasTrials;
}

void Renders::reportUnrendered(const RenderJob& job, const Result& result, Side& side) {
  // One finding tells of the dependency that a chart and its trials lack.
  if (result.networkHelp != nullptr && !lacking_.emplace(job.spec.path, result.failure).second && job.isTrial) return;
  const std::string what = failureOf(job.spec.name, tree_.isCopy(), result.failure);
  if (fails(job, result)) {
    side.failures.push_back(result.networkHelp != nullptr ? fmt::format("{}; {}", what, result.networkHelp) : what);
  } else if (result.networkHelp != nullptr) {
    side.diagnostics.push_back(diagnose(RuleId::unrenderedTarget, {.file = job.file}, what, result.networkHelp));
    side.skipped.push_back({job.isTrial ? job.spec.name : job.spec.path, "needing the network"});
  } else {
    side.diagnostics.push_back(diagnose(RuleId::unrenderedTarget, {.file = job.file}, what,
                                        "only its ci/ values were checked; give it your own with --values"));
  }
}

Gap Renders::gapFor(const RenderJob& job, const Result& result) const {
  return {
      .kind = Gap::Kind::target,
      .path = job.spec.path,
      .reason = result.networkHelp != nullptr ? "needs the network" : "does not render",
      .help = result.networkHelp != nullptr ? result.networkHelp : "mend it, or plan against the cluster with --live",
      .digest = digestOfInputs(job, tree_),
      .isFault = result.failure.empty() || fails(job, result),
      .name = job.spec.name,
      .file = job.file,
      .declared = job.declared};
}

}  // namespace preroll::targets
