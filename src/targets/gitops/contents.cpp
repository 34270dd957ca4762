#include "targets/gitops/contents.h"

#include <algorithm>

#include "support/format.h"
#include "support/text.h"
#include "targets/discovery/scope.h"
#include "targets/discovery/walk.h"
#include "targets/owners.h"
#include "targets/render/helm/render_chart.h"

namespace preroll::targets::gitops {
namespace {

Unavailable missingBase(const std::string& address) {
  return {fmt::format("the base {} is not here", shownAddress(address)),
          "say where it lies with --source URL=DIR, or pass --allow-network"};
}

/// All that can bear on the objects of a remote base: everything but the other resources.
void addEditsAsInputs(const References& references, const Checkout& checkout, Followed& result) {
  for (const std::string& file : references.files) {
    if (std::ranges::count(references.resources, file) > 0) continue;
    std::size_t digest = std::hash<std::string>()(checkout.tree.textOf(file));
    if (isKustomizationName(baseNameOf(file))) {
      if (std::ranges::count(references.remoteBases, file, &RemoteBase::file) == 0 && file != references.files.front())
        continue;
      const Manifest kustomization = checkout.tree.documentsOf(file);
      Arena arena;
      digest = hashOfValue(withValue(firstDocument(kustomization), {"resources"}, std::nullopt, arena));
      for (const RemoteBase& base : references.remoteBases)
        digest += base.file == file ? std::hash<std::string>()(base.address) : 0;
    }
    result.inputs.push_back({checkout.tree.shown(file), digest});
  }
}

}  // namespace

bool isExcluded(const Request& request, const std::string& path, bool isFolder) {
  return !request.options.exclude.empty() && Scope({}, request.options).excludes(path, isFolder);
}

void requireFolder(const Request& request, const Checkout& checkout, const std::string& folder) {
  if (isExcluded(request, folder, true)) throw Excluded();
  if (!isFolder(checkout.tree.onDisk(folder))) checkout.tree.require(folder);
  if (!isFolder(checkout.tree.onDisk(folder)))
    throw Failure("its source has no folder " + quote(checkout.below(folder)));
}

void noteAssumedRevision(const Checkout& checkout, const Object& object, const Field& revision, Followed& result) {
  if (checkout.isAsAsked || !revision) return;
  result.delivery.unknowns.push_back(
      {Unknown::Reach::value,
       "revision in " + checkout.top,
       checkout.top + " is read as it lies, since it lacks the revision that is asked for",
       "give --source a git clone that has the revision",
       {{"revision", hashOfValue(*revision.node()), object, revision}}});
}

void editNamed(Draft& kustomization, std::string_view list, std::string_view name,
               const std::function<void(Draft&)>& change) {
  const auto isNamed = [&](const Field& entry) { return entry["name"].string() == name; };
  if (std::ranges::none_of(kustomization[list].items(), isNamed)) {
    Draft entry({}, kustomization.arena());
    entry.setText("name", name);
    kustomization.extend(list, std::array{entry.finish()});
  }
  kustomization.editItems(list, [&](Draft& entry) {
    if (entry["name"].string() == name) change(entry);
  });
}

std::vector<Node> componentsFor(const Field& holder, const Checkout& checkout, const std::string& folder) {
  std::vector<Node> components;
  for (const Node& component : holder["components"].items()) {
    const bool isThere = exists(checkout.tree.onDisk(checkout.resolve(folder, known(component))));
    if (isThere || !holder["ignoreMissingComponents"].isTrue()) components.push_back(component);
  }
  return components;
}

std::string buildOverlay(const Request& request, StagedOverlay& overlay, const Checkout& checkout,
                         const Patterns& hidden, Followed& result) {
  const References& references = overlay.references();
  for (const std::string& file : references.files) result.noteRead(checkout, file);
  for (const std::string& chart : references.charts) result.noteChart(checkout, chart);
  const auto addAllAsInputs = [&] {
    for (const std::string& file : references.files) {
      if (checkout.holds(file)) result.addFilesAsInputs(checkout, file);
    }
  };
  try {
    overlay.gather(hidden, request.root.here, request.options);
    std::string output = overlay.build(request.name, request.options.versionFor(request.spec), request.options);
    if (overlay.leftOut().empty()) return output;
    addEditsAsInputs(references, checkout, result);
    result.addUnknown(Unknown::Reach::part, "bases of " + checkout.below(references.files.front()),
                      missingBase(overlay.leftOut().front()));
    return output;
  } catch (const Unavailable&) {
    addAllAsInputs();
    throw;
  } catch (const Failure& failure) {
    addAllAsInputs();
    if (!overlay.leftOut().empty()) throw missingBase(overlay.leftOut().front());
    if (request.object.group == "argoproj.io" && contains(failure.what(), "external plugins disabled"))
      throw Unavailable("its kustomization needs a plugin, and preroll runs none", "plan the plugin's output instead");
    throw;
  }
}

Manifest manifestOfOverlay(const Request& request, std::string output, const StagedOverlay& overlay,
                           const Checkout& checkout, OverlayOrigins origins) {
  const std::vector<std::string>& files = overlay.references().files;
  Manifest manifest = request.options.renders->manifestOf(checkout.tree.shown(files.front()), std::move(output));
  manifest.source->sourceMap = makeKustomizeSourceMap(checkout.tree, files, std::move(origins));
  return manifest;
}

void findPackaged(const Request& request, const PackagedChart& wanted, RenderJob& job, ChartOrder& order) {
  const Checkout& here = request.root.here;
  ChartStore& store = request.stores.of(here.tree);
  std::optional<ChartCopy> copy = store.findStored(wanted.name, wanted.range);
  if (!copy && request.options.allowNetwork && !wanted.repository.empty()) {
    const std::string question = fmt::format("pull\n{}\n{}\n{}", wanted.repository, wanted.name, wanted.range);
    copy = chartAt({}, request.options.renders->outputOf(question, [&] {
      const Dependency dependency{.name = wanted.name, .repository = wanted.repository};
      return store.fetch(dependency, wanted.range, request.options.repositories->newFolder()).onDisk;
    }));
  }
  if (!copy) {
    throw Unavailable(
        fmt::format("the chart {}{}{} is not here", wanted.name, wanted.range.empty() ? "" : " " + wanted.range,
                    wanted.repository.empty() ? "" : " of " + normalUrl(wanted.repository)),
        "name a folder that has it with --charts, or pass --allow-network");
  }
  order.isInRepository =
      !copy->folder.empty() && here.holds(copy->folder) && here.tree.onDisk(copy->folder) == copy->onDisk;
  order.checkout = order.isInRepository ? here : Checkout{.top = "/"};
  job.spec.path = order.isInRepository ? copy->folder : copy->onDisk;
}

void findInCheckout(const Checkout& checkout, const std::string& path, RenderJob& job, ChartOrder& order,
                    Followed& result) {
  checkout.tree.require(path);
  checkout.confine(joinPath(path, "Chart.yaml"));
  if (!isRegularFile(checkout.tree.onDisk(joinPath(path, "Chart.yaml"))) && !chartAt(checkout.tree, path))
    throw Failure("its source has no chart in " + quote(checkout.below(path)));
  result.noteChart(checkout, path);
  order.checkout = checkout;
  order.isInRepository = !checkout.tree.originals && isFolder(checkout.tree.onDisk(path));
  job.spec.path = path;
}

void addValues(std::string text, Origin origin, ChartOrder& order) {
  order.values.push_back({std::move(text)});
  order.origins.insert(order.origins.begin(), std::move(origin));
}

void addValuesFile(const Checkout& checkout, const std::string& path, ChartOrder& order, Followed& result) {
  checkout.confine(path);
  if (!isRegularFile(checkout.tree.onDisk(path))) throw Failure("there is no values file " + checkout.below(path));
  result.noteRead(checkout, path);
  Origin origin = originInFile(checkout.tree, path);
  std::string text = checkout.tree.textOf(path);
  const std::size_t digest = origin.root != nullptr ? hashOfValue(*origin.root) : std::hash<std::string>()(text);
  result.inputs.insert(result.inputs.begin(), {checkout.tree.shown(path), digest});
  addValues(std::move(text), std::move(origin), order);
}

RenderJob chartJobFor(const Request& request, ApplierName applier) {
  return {.renderer = Renderer::helm,
          .spec = {.name = request.name,
                   .applier = {.name = applier},
                   .apiVersions = request.spec.apiVersions,
                   .kubernetesVersion = request.spec.kubernetesVersion}};
}

void renderOrder(const Request& request, RenderJob job, ChartOrder order, std::string_view ns, Followed& result) {
  const Tree& tree = order.checkout.tree;
  if (order.isInRepository && isExcluded(request, job.spec.path, true)) throw Excluded();
  order.owner = request.object;
  order.apis = request.root.inventory.apis();
  job.order = &order;
  job.file = order.isInRepository ? joinPath(job.spec.path, "Chart.yaml") : request.object.source->name();

  Surroundings surroundings{.past = request.former};
  if (request.findChart) {
    surroundings.past = request.findChart({.name = request.name,
                                           .rendered = true,
                                           .applier = job.spec.applier,
                                           .release = std::make_shared<Release>(releaseOf(job, tree))});
  }
  if (result.target.around) surroundings.objects = result.target.around->wholeObjects();
  std::optional<RenderedChart> chart;
  try {
    chart = renderChart(job, tree, request.options, request.stores.of(tree), surroundings);
  } catch (const Failure&) {
    if (order.isInRepository) result.inputs.push_back({job.file, digestOfInputs(job, tree)});
    throw;
  }
  result.apisAskedFor.merge(chart->apisAskedFor);
  if (chart->other) chart->release.other = result.manifests.emplace_back(std::move(*chart->other)).objects;
  setDefaultNamespace(chart->release.other, ns);
  setDefaultNamespace(chart->manifest.objects, ns);
  if (!result.target.release) result.target.release = std::make_shared<Release>(std::move(chart->release));
  result.take(std::move(chart->manifest));
}

}  // namespace preroll::targets::gitops
