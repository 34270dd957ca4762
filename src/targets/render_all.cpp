#include "targets/render_all.h"

#include "support/format.h"
#include "support/parallel.h"
#include "support/text.h"
#include "system/progress.h"
#include "targets/owners.h"
#include "targets/render/helm/render_chart.h"
#include "targets/render/helm/source_map.h"

namespace preroll::targets {
namespace {

struct RenderResult {
  RenderedChart output;  ///< An overlay has only the manifest.
  std::string failure;
  const char* networkHelp = nullptr;  ///< Set if it failed only for want of the network.
};

Target blankTarget(const RenderJob& job, const Tree& tree) {
  return {.name = job.spec.name,
          .declared = job.declared ? job.declared : job.partOf,
          .isPart = job.partOf.has_value(),
          .rendered = true,
          .applier = job.spec.applier,
          .release = job.renderer == Renderer::helm ? std::make_shared<Release>(releaseOf(job, tree)) : nullptr,
          .isTrial = job.isTrial};
}

class Renders {
 public:
  Renders(const Tree& tree, const LoadOptions& options, const FindPast& findPast, Side& side)
      : tree_(tree), options_(options), findPast_(findPast), side_(side), store_(tree, options) {}

  void run(std::span<const RenderJob> jobs) {
    std::vector<Surroundings> surroundings;
    surroundings.reserve(jobs.size());
    const std::vector<const Object*> definitions = jobs.empty() ? std::vector<const Object*>() : plainDefinitions();
    for (const RenderJob& job : jobs) {
      Surroundings& around = surroundings.emplace_back(Surroundings{.objects = definitions});
      if (const auto cluster = options_.clusterFiles->read(job.spec.cluster)) {
        for (const Object& object : *cluster) around.objects.push_back(&object);
      }
    }

    std::vector<RenderResult> results(jobs.size());
    Progress progress(options_.showProgress, tree_.isCopy() ? "rendering the base revision" : "rendering", jobs.size());
    parallelFor(jobs.size(), [&](std::size_t index) {
      results[index] = render(jobs[index], surroundings[index]);
      progress.advance();
    });
    for (std::size_t index = 0; index < jobs.size(); ++index) add(jobs[index], std::move(results[index]));
  }

 private:
  /// The CRDs of the plain files, unless those form several environments.
  std::vector<const Object*> plainDefinitions() const {
    std::vector<const Object*> definitions;
    for (const Object& object :
         side_.targets.size() == 1 ? std::span(side_.targets.front().objects) : std::span<Object>()) {
      if (object.isCustomResourceDefinition()) definitions.push_back(&object);
    }
    return definitions;
  }

  RenderResult render(const RenderJob& job, Surroundings& surroundings) {
    if (job.renderer == Renderer::helm && findPast_ && !job.isTrial)
      surroundings.past = findPast_(blankTarget(job, tree_));
    try {
      if (job.renderer == Renderer::kustomize)
        return {.output = {.manifest = renderKustomization(job, tree_, options_)}};
      return {.output = renderChart(job, tree_, options_, store_, surroundings)};
    } catch (const NeedsNetwork& failure) {
      return {.failure = failure.what(), .networkHelp = failure.help};
    } catch (const Failure& failure) {
      return {.failure = failure.what()};
    }
  }

  void add(const RenderJob& job, RenderResult result) {
    Target target = blankTarget(job, tree_);
    TargetSpec spec = job.spec;
    if (job.renderer == Renderer::helm && !spec.applier.name)
      spec.applier.name = spec.applier.serverSide == true ? ApplierName::helm4 : result.output.helm;

    const Manifest& output = result.output.manifest;
    const bool lacksObjects = !result.failure.empty() || output.broken ||
                              std::ranges::count(output.diagnostics, RuleId::notAnObject, &Diagnostic::rule) > 0;
    const std::size_t knownGaps = side_.gaps.size();
    if (lacksObjects && !job.isTrial) side_.gaps.push_back(gapFor(job, result));
    target.complete = result.failure.empty() && !output.broken;

    const std::size_t known = side_.diagnostics.size();
    if (result.failure.empty()) {
      append(side_.diagnostics, std::move(result.output.manifest.diagnostics));
      target.objects = output.objects;
      if (job.renderer == Renderer::helm) addRelease(job, result.output, target);
      side_.manifests.push_back(std::move(result.output.manifest));
    } else {
      reportUnrendered(job, result);
    }
    for (Diagnostic& finding : std::span(side_.diagnostics).subspan(known)) {
      finding.target = spec.name;
      finding.applier = spec.applier.resolved();
      finding.declared = target.declared;
    }
    for (Gap& gap : std::span(side_.gaps).subspan(knownGaps)) gap.applier = spec.applier.resolved();
    side_.add(std::move(target), spec, options_);
  }

  void addRelease(const RenderJob& job, RenderedChart& chart, Target& target) {
    Release& release = chart.release;
    if (chart.other) {
      release.other = side_.manifests.emplace_back(std::move(*chart.other)).objects;
      if (!job.spec.ns.empty()) setDefaultNamespace(release.other, side_.keep(job.spec.ns));
    }
    target.release = std::make_shared<Release>(std::move(release));
    if (job.isTrial) return;
    side_.files += templatesIn(chart.manifest);
    if (!chart.upgradeFault.empty()) {
      side_.diagnostics.push_back(diagnose(
          RuleId::unknownOldSide, {.file = job.file},
          "the chart was rendered as for a first install, since an upgrade does not render: " + chart.upgradeFault,
          "give it the values that an upgrade asks for"));
    }
    if (chart.substitutes.empty()) return;

    const std::string lock = joinPath(job.spec.path, "Chart.lock");
    constexpr const char* help =
        "for the exact version, run `helm dependency build`, or name a folder that has it with --charts";
    side_.diagnostics.push_back(diagnose(
        RuleId::assumedDependency, {.file = lock},
        "a locked version is not here, so the chart was rendered with its sibling " + listed(chart.substitutes), help));
    std::string locked;
    for (const Dependency& dependency : dependenciesOf(tree_, job.spec.path)) locked += dependency.locked + ' ';
    side_.gaps.push_back({.kind = Gap::Kind::input,
                          .path = lock,
                          .reason = "has changed, and names a version that is not here",
                          .help = help,
                          .digest = std::hash<std::string>()(locked)});
  }

  /// To leave the network alone is no failure, unless the user asked for this very target.
  static bool fails(const RenderJob& job, const RenderResult& result) {
    return result.networkHelp != nullptr ? job.requested : !job.hasTrials;
  }

  void reportUnrendered(const RenderJob& job, const RenderResult& result) {
    // One finding tells of the dependency that a chart and its trials lack.
    if (result.networkHelp != nullptr && !lacking_.emplace(job.spec.path, result.failure).second && job.isTrial) return;
    const std::string what = fmt::format("{} was not rendered{}: {}", job.spec.name,
                                         tree_.isCopy() ? " at the base revision" : "", result.failure);
    if (fails(job, result)) {
      side_.failures.push_back(result.networkHelp != nullptr ? fmt::format("{}; {}", what, result.networkHelp) : what);
    } else if (result.networkHelp != nullptr) {
      side_.diagnostics.push_back(diagnose(RuleId::unrenderedTarget, {.file = job.file}, what, result.networkHelp));
      side_.skipped.push_back({job.isTrial ? job.spec.name : job.spec.path, "needing the network"});
    } else {
      side_.diagnostics.push_back(diagnose(RuleId::unrenderedTarget, {.file = job.file}, what,
                                           "only its ci/ values were checked; give it your own with --values"));
    }
  }

  Gap gapFor(const RenderJob& job, const RenderResult& result) const {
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

  const Tree& tree_;
  const LoadOptions& options_;
  const FindPast& findPast_;
  Side& side_;
  ChartStore store_;
  std::set<std::pair<std::string, std::string>> lacking_;  ///< Targets by path, with what they need from the network.
};

}  // namespace

void renderAll(std::span<const RenderJob> jobs, const Tree& tree, const LoadOptions& options, const FindPast& findPast,
               Side& side) {
  Renders(tree, options, findPast, side).run(jobs);
}

}  // namespace preroll::targets
