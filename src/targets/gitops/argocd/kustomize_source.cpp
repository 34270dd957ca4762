// An overlay as an Application's source, with the edits that Argo CD makes to its kustomization.

#include "support/text.h"
#include "targets/gitops/argocd/source.h"
#include "targets/owners.h"
#include "targets/render/substitute.h"

namespace preroll::targets::gitops {
namespace {

/// `[OLD=]NAME[:TAG][@DIGEST]`, in which a star keeps that part of the kustomization's own entry.
void setImage(Draft& kustomization, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  std::string_view name = setting.substr(equals + 1);
  std::string_view digest;
  std::string_view tag;
  if (const std::size_t at = name.find('@'); at != std::string_view::npos) {
    digest = name.substr(at + 1);
    name = name.substr(0, at);
  }
  if (const std::size_t colon = name.rfind(':');
      colon != std::string_view::npos && !contains(name.substr(colon), "/")) {
    tag = name.substr(colon + 1);
    name = name.substr(0, colon);
  }
  const bool renames = equals != std::string_view::npos;
  editNamed(kustomization, "images", renames ? setting.substr(0, equals) : name, [&](Draft& entry) {
    for (const auto& [key, value] : {std::pair("newName", renames ? name : ""), {"newTag", tag}, {"digest", digest}}) {
      if (value != "*") value.empty() ? entry.erase(key) : entry.setText(key, value);
    }
  });
}

}  // namespace

Node ApplicationSource::editedKustomization(const Field& written) {
  const Field options = settings_["kustomize"];
  Draft root(written, arena_);
  for (const char* key : {"namePrefix", "nameSuffix", "namespace"}) {
    if (!options[key].string().empty()) root.setText(key, options[key].string());
  }
  for (const Node& image : options["images"].items()) setImage(root, expanded(image.text()));
  for (const Field replicas : options["replicas"].items()) {
    const std::string_view count = replicas["count"] ? replicas["count"].node()->text() : "";
    if (!parseInteger(count)) throw Failure("the count of its replicas is no number");
    editNamed(root, "replicas", replicas["name"].string(),
              [&](Draft& entry) { entry.set("count", Node::scalar(Type::integer, count)); });
  }
  const auto addPairs = [&](Draft& holder, std::string_view key, const Field& pairs, bool expands) {
    if (pairs.members().empty()) return;
    holder.edit(key, [&](Draft& map) {
      for (const Node& pair : pairs.members())
        map.setText(pair.key(), expands ? expanded(pair.text()) : std::string(pair.text()));
    });
  };
  if (options["labelWithoutSelector"].isTrue() && !options["commonLabels"].members().empty()) {
    Draft labels({}, arena_);
    addPairs(labels, "pairs", options["commonLabels"], true);
    labels.fill("includeTemplates", options["labelIncludeTemplates"]);
    root.extend("labels", std::array{labels.finish()});
  } else {
    addPairs(root, "commonLabels", options["commonLabels"], true);
  }
  addPairs(root, "commonAnnotations", options["commonAnnotations"], options["commonAnnotationsEnvsubst"].isTrue());
  root.extend("patches", options["patches"].items());
  root.extend("components", componentsFor(options, *checkout_, folder_));
  return root.finish();
}

void ApplicationSource::renderKustomization() {
  const Checkout& checkout = *checkout_;
  Kustomizations kustomizations(checkout.tree);
  const Kustomization* own = kustomizations.in(folder_);
  if (own == nullptr)
    throw Failure("it has options for kustomize, and there is no kustomization in " + quote(checkout.below(folder_)));
  checkout.confine(own->file);
  const Manifest written = checkout.tree.documentsOf(own->file);
  const Node edited = settings_["kustomize"] && !written.broken ? editedKustomization(firstDocument(written)) : Node();

  OverlayOrigins added{.edits = overrides_};
  const Field options = written_["kustomize"];
  for (const Field patch : options["patches"].items())
    added.edits.push_back(
        originInText(request_.object, patch["patch"], std::string(patch["patch"].string()), request_.root.here.tree));
  if (options) added.edits.push_back(originIn(request_.object, options));

  StagedOverlay overlay(checkout, folder_, edited);
  Manifest built = manifestOfOverlay(request_, buildOverlay(request_, overlay, checkout, {}, result_), overlay,
                                     checkout, std::move(added));
  substitute(built, request_.spec.variables);
  if (!destinationNamespace().empty()) setDefaultNamespace(built.objects, destinationNamespace());
  result_.take(std::move(built));
}

}  // namespace preroll::targets::gitops
