#include "targets/gitops/request.h"

#include "api/stored.h"
#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"
#include "targets/render/helm/dependencies.h"

namespace preroll::targets::gitops {

std::optional<Definer> definerOf(const Object& object) {
  std::optional<Definer> definer;
  if (object.is("kustomize.toolkit.fluxcd.io", "Kustomization")) definer = Definer::kustomization;
  if (object.is("helm.toolkit.fluxcd.io", "HelmRelease")) definer = Definer::helmRelease;
  if (object.is("fluxcd.controlplane.io", "ResourceSet")) definer = Definer::resourceSet;
  if (object.is("argoproj.io", "Application")) definer = Definer::application;
  if (object.is("argoproj.io", "ApplicationSet")) definer = Definer::applicationSet;
  return definer && !object.name.empty() && !api::isLive(object) ? definer : std::nullopt;
}

ChartStore& ChartStores::of(const Tree& tree) {
  const std::scoped_lock lock(mutex_);
  auto& [own, store] = stores_[tree.copy];
  if (!store) {
    own = tree;
    store.emplace(own, options_);
  }
  return *store;
}

void Followed::take(Manifest manifest) {
  target.objects.insert(target.objects.end(), manifest.objects.begin(), manifest.objects.end());
  target.complete = target.complete && !manifest.broken;
  append(diagnostics, std::move(manifest.diagnostics));
  manifests.push_back(std::move(manifest));
}

void Followed::noteRead(const Checkout& checkout, const std::string& path) {
  std::vector<std::string>& paths = checkout.isPinned ? readElsewhen : read;
  paths.push_back(absolutePath(checkout.tree.shown(path)));
  // A link and its file are one.
  const std::string real = checkout.tree.real(path);
  const std::string top = checkout.tree.real(checkout.top);
  if (!checkout.tree.originals && isWithin(real, top))
    paths.push_back(absolutePath(joinPath(checkout.top, pathBelow(real, top))));
}

void Followed::noteChart(const Checkout& checkout, const std::string& folder) {
  checkout.confine(joinPath(folder, "Chart.yaml"));
  noteRead(checkout, joinPath(folder, "Chart.yaml"));
  const std::vector<std::string> charts = foldersOfChart(folder, checkout.tree, &checkout);
  for (const std::string& part : std::span(charts).subspan(1)) noteRead(checkout, joinPath(part, "Chart.yaml"));
}

void Followed::addInput(std::string label, const Object& object, const Field& field) {
  if (field) inputs.push_back({std::move(label), hashOfValue(*field.node()), object, field});
}

void Followed::addFilesAsInputs(const Checkout& checkout, const std::string& path) {
  for (const std::string& file : checkout.filesIn(path)) {
    // No tool makes manifests of a folder's README.
    if (!checkout.holds(file) || (file != path && file.ends_with(".md"))) continue;
    noteRead(checkout, file);
    inputs.push_back({checkout.tree.shown(file), std::hash<std::string>()(checkout.tree.textOf(file))});
  }
}

void Followed::addUnknown(Unknown::Reach reach, std::string key, const Unavailable& why) {
  delivery.unknowns.push_back({reach, std::move(key), why.what(), why.help, inputs});
}

void Followed::leaveOut(const Outline& part) {
  Outline& all = leftOut ? *leftOut : leftOut.emplace();
  all.add(part);
  for (const Input& input : inputs) all.addToDigest(input.digest);
}

std::string destinationOf(const Object& definer) {
  const Field spec = definer["spec"];
  if (const Field remote = spec["kubeConfig"])
    return std::string(remote["secretRef"]["name"].string(remote["configMapRef"]["name"].string()));
  const std::string_view name = spec["destination"]["name"].string();
  const std::string server = normalUrl(spec["destination"]["server"].string());
  if (!name.empty()) return name == "in-cluster" ? "" : std::string(name);
  return isAmong(server, {"kubernetes.default.svc", "kubernetes.default.svc.cluster.local"}) ? "" : server;
}

std::vector<std::string_view> pathsNamedBy(const Object& definer) {
  const bool isSet = definer.kind == "ApplicationSet";
  const Field spec = isSet ? definer["spec"]["template"]["spec"] : definer["spec"];
  std::vector<std::string_view> paths;
  const auto add = [&](const Field& holder) {
    if (holder["path"]) paths.push_back(holder["path"].string());
  };
  add(spec);
  add(spec["source"]);
  std::ranges::for_each(spec["sources"].items(), add);
  return paths;
}

std::string_view known(const Field& field, std::string_view fallback) {
  const std::string_view text = field && field.node()->isScalar() ? field.node()->text() : fallback;
  if (hasVariable(text))
    throw Unavailable(fmt::format("its {} depends on ${{{}}}, which has no value here", field.key(), variableIn(text)),
                      "give the value with --var NAME=VALUE, or what holds it with --cluster");
  return text;
}

}  // namespace preroll::targets::gitops
