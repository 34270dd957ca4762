// What all sources of an Application share, and the plain folder.

#include "targets/gitops/argocd/source.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/format.h"
#include "support/text.h"
#include "targets/owners.h"
#include "targets/render/substitute.h"

namespace preroll::targets::gitops {

Checkout checkoutOfRepository(const Field& holder, std::string_view revisionKey, const Request& request,
                              Followed& result) {
  const std::string revision(known(holder[revisionKey]));
  static const RE2 range(R"(^[<>=~^]|[*|, ]|\.[xX]($|\.))");
  Checkout checkout = request.options.repositories->find(
      known(holder["repoURL"]), {revision, RE2::PartialMatch(revision, range)}, request.root.here, request.options);
  if (!checkout.isAsAsked) {
    // The field may be one of a generator that was filled in, and so belong to no object.
    const Field name = request.object["metadata"]["name"];
    noteAssumedRevision(checkout, request.object, name, result);
    result.delivery.unknowns.back().inputs.front().digest = std::hash<std::string>()(revision);
  }
  return checkout;
}

ApplicationSource::ApplicationSource(const Request& request, const Field& written, Followed& result)
    : request_(request), result_(result), written_(written), settings_(written) {}

void ApplicationSource::render() {
  result_.addInput("source", request_.object, written_);
  const bool isOci = written_["repoURL"].string().starts_with("oci://");
  if (!written_["chart"].string().empty() ||
      (isOci && !request_.options.sources.contains(normalUrl(written_["repoURL"].string()))))
    return renderChart();
  if (written_["path"].string().empty() && written_["ref"]) return;

  const Checkout& checkout = checkout_.emplace(checkoutOfRepository(written_, "targetRevision", request_, result_));
  if (known(written_["path"]).starts_with('/')) throw Failure("Argo CD takes no absolute path");
  folder_ = checkout.resolve(checkout.top, written_["path"].string());
  requireFolder(request_, checkout, folder_);
  addOverrides();

  if (settings_["plugin"]) {
    result_.addFilesAsInputs(checkout, folder_);
    throw Unavailable("a plugin renders it, and preroll runs none", "plan the plugin's output instead");
  }
  const auto has = [&](std::string_view name) { return exists(checkout.tree.onDisk(joinPath(folder_, name))); };
  // Options say what kind of source it is, and else its files do. Argo CD drops options that are empty.
  const auto asksFor = [&](std::string_view kind) {
    return std::ranges::any_of(settings_[kind].members(), [](const Node& option) {
      return option.isScalar() ? !option.text().empty() && option.text() != "false" && !option.isNull()
                               : !option.children().empty();
    });
  };
  const bool isFree = !asksFor("helm") && !asksFor("kustomize") && !asksFor("directory");
  const bool isOverlay = has("kustomization.yaml") || has("kustomization.yml") || has("Kustomization");
  if (asksFor("kustomize") || (isFree && isOverlay)) {
    renderKustomization();
  } else if (asksFor("helm") || (isFree && has("Chart.yaml"))) {
    renderChart();
  } else {
    readDirectory();
  }
}

void ApplicationSource::addOverrides() {
  for (const std::string& name :
       {std::string(".argocd-source.yaml"), fmt::format(".argocd-source-{}.yaml", request_.object.name)}) {
    const std::string file = checkout_->resolve(folder_, name);
    Origin origin = originInFile(checkout_->tree, file);
    if (origin.root == nullptr) continue;
    result_.addFilesAsInputs(*checkout_, file);
    settings_ = *withMergePatch(settings_, *origin.root, arena_).storedIn(arena_);
    overrides_.insert(overrides_.begin(), std::move(origin));
  }
}

std::string ApplicationSource::expanded(std::string_view text) const {
  // The commit to come has no id yet, but it differs from the last one.
  const std::string revision(40, checkout_ && checkout_->tree.isCopy() ? 'a' : 'b');
  const std::map<std::string, std::string_view> values = {
      {"$", "$"},
      {"ARGOCD_APP_NAME", request_.object.name},
      {"ARGOCD_APP_NAMESPACE", destinationNamespace()},
      {"ARGOCD_APP_PROJECT_NAME", request_.specOfObject()["project"].string()},
      {"ARGOCD_APP_REVISION", revision},
      {"ARGOCD_APP_REVISION_SHORT", std::string_view(revision).substr(0, 7)},
      {"ARGOCD_APP_REVISION_SHORT_8", std::string_view(revision).substr(0, 8)},
      {"ARGOCD_APP_SOURCE_REPO_URL", written_["repoURL"].string()},
      {"ARGOCD_APP_SOURCE_PATH", written_["path"].string()},
      {"ARGOCD_APP_SOURCE_TARGET_REVISION", written_["targetRevision"].string()}};
  static const RE2 variable(R"((?s)(.*?)\$(?:\{([^}]*)\}|([-*#$@!?\d]|\w+)))");
  std::string result;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string before, braced, bare; RE2::Consume(&rest, variable, &before, &braced, &bare);) {
    const auto found = values.find(braced + bare);
    result.append(before).append(found != values.end() ? found->second : "");
  }
  return result.append(rest.data(), rest.size());
}

void ApplicationSource::readDirectory() {
  const Checkout& checkout = *checkout_;
  const Field options = settings_["directory"];
  const auto globAt = [&](std::string_view key) {
    return options[key].string().empty() ? std::nullopt
                                         : std::optional(Glob(options[key].string(), Glob::Star::acrossFolders));
  };
  const std::optional<Glob> include = globAt("include");
  const std::optional<Glob> exclude = globAt("exclude");
  const std::vector<std::string> files = checkout.filesIn(folder_);
  const std::size_t earlier = result_.manifests.size();
  bool hasJsonnet = false;
  bool hasOtherFiles = false;
  for (const std::string& file : files) {
    const std::string below(pathBelow(file, folder_));
    if ((contains(below, "/") && !options["recurse"].isTrue()) || (include && !include->matches(below)) ||
        (exclude && exclude->matches(below)) || isExcluded(request_, file, false))
      continue;
    hasJsonnet = hasJsonnet || file.ends_with(".jsonnet");
    hasOtherFiles = hasOtherFiles || !(baseNameOf(file).starts_with('.') || file.ends_with(".md"));
    if (!file.ends_with(".yaml") && !file.ends_with(".yml") && !file.ends_with(".json")) continue;
    checkout.confine(file);
    Manifest manifest = parseManifest(checkout.tree.shown(file), checkout.tree.textOf(file));
    // Argo CD passes over a file that it cannot read, unless the file looks like a manifest.
    const std::string_view text = manifest.source->text();
    const bool isJson = file.ends_with(".json");
    const auto mentions = [&](std::string_view key) {
      return contains(text, isJson ? fmt::format("\"{}\"", key) : fmt::format("{}:", key));
    };
    const bool isUnread = std::ranges::count(manifest.diagnostics, Severity::error, &Diagnostic::severity) > 0 &&
                          !(mentions("apiVersion") && mentions("kind") && mentions("metadata"));
    if (isUnread || contains(text, "+argocd:skip-file-rendering")) continue;
    result_.noteRead(checkout, file);
    substitute(manifest, request_.spec.variables);
    if (!destinationNamespace().empty()) setDefaultNamespace(manifest.objects, destinationNamespace());
    result_.take(std::move(manifest));
  }
  if (!hasJsonnet && (!hasOtherFiles || result_.manifests.size() > earlier)) return;
  result_.addFilesAsInputs(checkout, folder_);
  for (const Node& library : options["jsonnet"]["libs"].items())
    result_.addFilesAsInputs(checkout, checkout.resolve(checkout.top, library.text()));
  throw Unavailable(hasJsonnet ? "it has Jsonnet, which preroll does not evaluate"
                               : "its folder holds no manifest, so a plugin may render it",
                    "plan the output of that tool instead");
}

}  // namespace preroll::targets::gitops
