#include "targets/gitops/flux/sources.h"

#include <algorithm>

#include "manifest/edit.h"
#include "support/format.h"
#include "support/text.h"
#include "targets/discovery/walk.h"
#include "targets/gitops/contents.h"

namespace preroll::targets::gitops {
namespace {

constexpr std::string_view bootstrapName = "flux-system";

std::pair<std::string_view, std::string_view> namedBy(const Field& reference, const Object& holder) {
  return {reference["namespace"].string(holder.effectiveNamespace()), reference["name"].string()};
}

GitRef refOfSource(const Field& ref) {
  for (const char* key : {"commit", "digest", "name", "semver", "tag", "branch"}) {
    if (!known(ref[key]).empty()) return {std::string(known(ref[key])), ref[key].key() == "semver"};
  }
  return {};
}

std::string urlOfSource(const Object& source) {
  const Field spec = source["spec"];
  if (source.kind != "Bucket") return std::string(known(spec["url"]));
  return fmt::format("bucket://{}/{}", known(spec["endpoint"]), known(spec["bucketName"]));
}

bool isBootstrapUrl(const std::string& url, const Root& root) {
  return std::ranges::any_of(root.bootstrapSources, [&](const auto& name) {
    const Object* source = root.inventory.find("GitRepository", name.first, name.second);
    return source != nullptr && normalUrl((*source)["spec"]["url"].string()) == normalUrl(url);
  });
}

Checkout bootstrapCheckout(const Object& source, const Request& request) {
  const Field ref = source["spec"]["ref"];
  if (source.kind != "GitRepository") return request.root.here;
  try {
    return request.options.repositories->own(request.root.here, refOfSource(ref), request.options);
  } catch (const Unavailable&) {
    // A fork, or a clone of one commit, need not have the branch that the cluster follows.
    if (ref["tag"] || ref["commit"] || ref["semver"] || ref["name"].string().starts_with("refs/tags/")) throw;
    return request.root.here;
  }
}

/// The .sourceignore files at the top, on the way to `wanted` and below it, and then the source's own patterns.
Patterns hiddenIn(const Checkout& checkout, const std::string& wanted, const Field& ignore) {
  std::vector<std::string> files;
  for (std::string folder = checkout.below(wanted); folder != ".";) {
    folder = std::string(parentOf(folder));
    files.insert(files.begin(), joinPath(joinPath(checkout.top, folder), ".sourceignore"));
  }
  Listing listing;
  if (isFolder(checkout.tree.onDisk(wanted))) walk(wanted, checkout.tree, {}, listing, Walk::anyEntry);
  for (const FoundFile& file : listing.files) {
    if (baseNameOf(file.path) == ".sourceignore") files.push_back(file.path);
  }
  Patterns hidden;
  for (const std::string& file : files) {
    if (checkout.holds(file)) hidden.addLines(checkout.tree.textOf(file), absolutePath(parentOf(file)));
  }
  const std::string top = absolutePath(checkout.top);
  hidden.addLines(ignore.string(), top);
  if (hidden.size() == 0) {
    for (const char* usual :
         {".github/", ".circleci/", ".travis.yml", ".gitlab-ci.yml", "appveyor.yml", ".drone.yml", "cloudbuild.yaml",
          "codeship-services.yml", "codeship-steps.yml", ".goreleaser.yml", ".sops.yaml", ".flux.yaml"})
      hidden.add(usual, top);
  }
  return hidden;
}

Checkout checkoutOfSource(const Field& reference, const Object& holder, const Object* source, std::string_view wanted,
                          const Request& request, Followed& result) {
  const Root& root = request.root;
  const auto name = namedBy(reference, holder);
  const std::string path = pathInArtifact(root.here, wanted);
  const bool fitsHere = exists(root.here.tree.onDisk(path));
  const bool isBootstrap = root.bootstrapSources.contains(name) || (name.second == bootstrapName && fitsHere);
  if (source == nullptr) {
    // Whatever installed Flux has made the source.
    const bool isFiles = isAmong(reference["kind"].string(), {"GitRepository", "OCIRepository", "Bucket"});
    if (isFiles && (isBootstrap || (fitsHere && path != root.here.top))) return root.here;
    throw Unavailable(
        fmt::format("its source, {} {}/{}, is in no target", reference["kind"].string(), name.first, name.second),
        "plan from the cluster's folder, or give the source with --cluster");
  }
  if (source->kind == "ArtifactGenerator") return generatedArtifact(*source, name.second, request, result);

  const Field spec = (*source)["spec"];
  for (const char* key : {"ref", "url", "bucketName", "prefix", "ignore", "include"})
    result.addInput(fmt::format("{} {}", source->kind, key), *source, spec[key]);
  if (source->kind == "ExternalArtifact" || !spec["include"].items().empty())
    throw Unavailable(source->objectName().text() + " is put together in the cluster",
                      "plan its folders by themselves");
  if (isBootstrap) return bootstrapCheckout(*source, request);
  const std::string url = urlOfSource(*source);
  Repositories& repositories = *request.options.repositories;
  Checkout checkout = isBootstrapUrl(url, root)
                          ? repositories.own(root.here, refOfSource(spec["ref"]), request.options)
                          : repositories.find(url, refOfSource(spec["ref"]), root.here, request.options);
  noteAssumedRevision(checkout, *source, spec["ref"], result);
  return checkout;
}

}  // namespace

const Object* findSource(const Field& reference, const Object& holder, const Root& root) {
  const auto [ns, name] = namedBy(reference, holder);
  return root.inventory.find(reference["kind"].string(), ns, name);
}

std::string pathInArtifact(const Checkout& checkout, std::string_view path) {
  return checkout.resolve(checkout.top, normalPath("/" + std::string(path)));
}

Artifact artifactOf(const Field& reference, const Object& holder, std::string_view wanted, const Request& request,
                    Followed& result) {
  const Object* source = findSource(reference, holder, request.root);
  if (source == nullptr) result.addInput("source", holder, reference);
  Checkout checkout = checkoutOfSource(reference, holder, source, wanted, request, result);
  Patterns hidden =
      hiddenIn(checkout, pathInArtifact(checkout, wanted), source != nullptr ? (*source)["spec"]["ignore"] : Field());
  return {std::move(checkout), std::move(hidden)};
}

bool noteBootstrap(const Object& kustomization, const std::string& place, Root& root) {
  const Field spec = kustomization["spec"];
  const std::string path = joinPath(root.here.top, "./" + std::string(spec["path"].string()));
  if (!isFolder(root.here.tree.onDisk(path))) return false;
  const auto name = namedBy(spec["sourceRef"], kustomization);
  const bool appliesItself = path != root.here.top && isWithin(absolutePath(place), absolutePath(path));
  if (appliesItself || name.second == bootstrapName) root.bootstrapSources.insert(name);
  return appliesItself;
}

bool hasItsReferences(const Object& kustomization, const Root& root) {
  const Field spec = kustomization["spec"];
  const bool hasSource = findSource(spec["sourceRef"], kustomization, root) != nullptr ||
                         root.bootstrapSources.contains(namedBy(spec["sourceRef"], kustomization));
  return hasSource && std::ranges::all_of(spec["postBuild"]["substituteFrom"].items(), [&](const Field& from) {
           return root.inventory.knowsOf(from["kind"].string(), kustomization.effectiveNamespace(),
                                         from["name"].string());
         });
}

void addCommonMetadata(const Field& common, Manifest& manifest) {
  if (common["labels"].members().empty() && common["annotations"].members().empty()) return;
  Arena& arena = manifest.arenas.emplace_back();
  for (Object& object : manifest.objects) {
    for (const char* part : {"labels", "annotations"}) {
      if (common[part].members().empty()) continue;
      Draft merged(object["metadata"][part], arena);
      // Their positions are those of another file.
      for (const Node& entry : common[part].members()) merged.setText(entry.key(), entry.text());
      object = withValue(object, {"metadata", part}, merged.finish(), arena);
    }
  }
}

}  // namespace preroll::targets::gitops
