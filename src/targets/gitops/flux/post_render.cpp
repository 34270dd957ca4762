#include "targets/gitops/flux/post_render.h"

#include <algorithm>

#include "api/helm.h"
#include "manifest/edit.h"
#include "targets/gitops/flux/sources.h"
#include "targets/render/source_map.h"
#include "targets/render/staged_overlay.h"

namespace preroll::targets::gitops {
namespace {

/// Traces a field to where the earlier render has it, and else to the post-renderer.
class PostRenderMap : public SourceMap {
 public:
  PostRenderMap(Manifest earlier, std::vector<Origin> edits, Object owner)
      : earlier_(std::move(earlier)), edits_(std::move(edits)), owner_(owner) {}

  Location trace(const Object& object, const Field& field, Aim aim) const override {
    const std::vector<const Node*> steps = stepsTo(object, field);
    const auto origin = std::ranges::find(earlier_.objects, object.nameHash, &Object::nameHash);
    const Reach reach = origin != earlier_.objects.end() ? follow(*origin->root, *object.root, steps) : Reach();
    const bool isAsRendered =
        reach.node != nullptr && reach.steps == steps.size() &&
        (field.node() == nullptr || !reach.node->isScalar() || sameValue(*reach.node, *field.node()));
    if (const auto edit = isAsRendered ? std::nullopt : findInOrigins(edits_, steps, aim)) return *edit;
    return isAsRendered ? origin->locate(*reach.node, aim) : owner_.locate(owner_["spec"]["postRenderers"]);
  }

 private:
  Manifest earlier_;
  std::vector<Origin> edits_;
  Object owner_;
};

Manifest kustomized(Manifest rendered, const Field& settings, const Request& request) {
  const bool skipsHooks = request.specOfObject()["postRenderStrategy"].string() == "nohooks";
  std::vector<Object> untouched;
  std::string resources;
  for (const Object& object : rendered.objects) {
    if (object.inCrdsFolder || object.name.empty() || (skipsHooks && api::isHelmHook(object))) {
      untouched.push_back(object);
    } else {
      resources += "---\n" + toJson(*object.root) + '\n';
    }
  }
  if (resources.empty()) return rendered;

  Arena arena;
  Draft kustomization({}, arena);
  std::vector<Origin> edits;
  kustomization.extend("resources", std::array{Node::scalar(Type::string, "rendered.yaml")});
  kustomization.extend("images", settings["images"].items());
  if (settings["images"]) edits.push_back(originIn(request.object, settings["images"]));
  for (const Field patch : settings["patches"].items()) {
    // Only these two, since a `path` would have kustomize read a file.
    Draft entry({}, arena);
    entry.fill("patch", patch["patch"]);
    entry.fill("target", patch["target"]);
    kustomization.extend("patches", std::array{entry.finish()});
    edits.insert(edits.begin(), originInText(request.object, patch["patch"], std::string(patch["patch"].string()),
                                             request.root.here.tree));
  }
  const StagedFiles files = {{"kustomization.yaml", toJson(kustomization.finish())}, {"rendered.yaml", resources}};
  Manifest result =
      parseManifest(rendered.source->name(), buildFiles(files, kustomizeCommand(".", {}, ""), request.options));
  result.objects.insert(result.objects.begin(), untouched.begin(), untouched.end());
  result.diagnostics = std::move(rendered.diagnostics);
  result.source->sourceMap = std::make_unique<PostRenderMap>(std::move(rendered), std::move(edits), request.object);
  return result;
}

}  // namespace

Manifest postRender(Manifest rendered, const Request& request) {
  for (const Field renderer : request.specOfObject()["postRenderers"].items()) {
    if (renderer["kustomize"]) rendered = kustomized(std::move(rendered), renderer["kustomize"], request);
  }
  addCommonMetadata(request.specOfObject()["commonMetadata"], rendered);
  return rendered;
}

}  // namespace preroll::targets::gitops
