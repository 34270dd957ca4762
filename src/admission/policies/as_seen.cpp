#include "admission/policies/as_seen.h"

#include "admission/policies/late_defaults.h"
#include "api/helm.h"
#include "api/schema.h"
#include "api/stored.h"
#include "manifest/unknown_value.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

void addApplierMarks(const api::Handling& handling, const Target& target, Draft& metadata) {
  const Node open = unknownValue("what the applier adds", metadata.arena());
  const auto mark = [&](std::string_view section, std::string_view key, const Node& value) {
    metadata.edit(section, [&](Draft& entries) { entries.set(key, value); });
  };
  if (handling.isOfRelease && !handling.isHook) {
    mark("labels", "app.kubernetes.io/managed-by", Node::scalar(Type::string, "Helm"));
    for (const std::string_view key : {api::releaseNameKey, api::releaseNamespaceKey}) mark("annotations", key, open);
  } else if (!handling.isOfRelease && handling.mode == api::ApplyMode::clientSide) {
    mark("annotations", api::lastAppliedAnnotation, open);
  }
  if (handling.applier == ApplierName::argocd) mark("annotations", "argocd.argoproj.io/tracking-id", open);
  if (handling.applier != ApplierName::flux) return;
  const Object* definer = target.delivery ? &target.delivery->object : nullptr;
  mark("labels", handling.isOfRelease ? "helm.toolkit.fluxcd.io/name" : "kustomize.toolkit.fluxcd.io/name",
       definer != nullptr ? Node::scalar(Type::string, definer->name) : open);
  mark("labels", handling.isOfRelease ? "helm.toolkit.fluxcd.io/namespace" : "kustomize.toolkit.fluxcd.io/namespace",
       open);
}

}  // namespace

Resource Resource::of(const Object& object, const validate::CustomSchemas& schemas) {
  Resource resource{api::pluralOf(object.kind), std::nullopt};
  if (const api::Kind* kind = api::findKind(object)) {
    resource.isNamespaced = kind->namespaced;
    resource.hasOwnStatus = kind->shape().find("status") != nullptr;
    return resource;
  }
  const auto custom = schemas.kindOf(object);
  resource.hasSchema = custom.has_value();
  if (!custom) return resource;
  resource.hasOwnStatus = custom->hasOwnStatus;
  resource.definition = custom->definition;
  if (!resource.definition) return resource;
  resource.plural = resource.definition["names"]["plural"].string();
  resource.isNamespaced = resource.definition["scope"].string() == "Namespaced";
  return resource;
}

const Node* asSeenByPolicies(const Object& object, bool isOld, const Request& request, const Resource& resource,
                             const Target& target, const api::Server& server, Arena& arena) {
  const bool isBuiltIn = api::findKind(object) != nullptr;
  const bool exists = request.operation != Operation::create;
  const Node open = unknownValue("what the server fills in", arena);
  Draft root(*object.root, arena);
  root.edit("metadata", [&](Draft& metadata) {
    metadata.erase("namespace");
    if (resource.isNamespaced.value_or(!object.ns.empty())) metadata.fill("namespace", object.effectiveNamespace());
    for (const std::string_view key : {"uid", "creationTimestamp"}) metadata.fill(key, open);
    metadata.set("managedFields", open);
    metadata.set("generation", unknownField("what the server fills in", arena));
    if (exists) metadata.fill("resourceVersion", open);
    if (request.handling != nullptr && !(isOld && api::isLive(object)))
      addApplierMarks(*request.handling, target, metadata);
  });
  const Object* old = request.operation == Operation::remove ? &request.object : request.old;
  if (resource.hasOwnStatus || !resource.hasSchema) {
    root.erase("status");
    if (old != nullptr && api::isLive(*old)) {
      root.fill("status", (*old)["status"]);
    } else if (isBuiltIn || exists) {
      root.set("status", (isBuiltIn ? unknownValue : unknownField)("the object's status", arena));
    }
  }
  if (!isBuiltIn) return root.finish().storedIn(arena);
  addLateDefaults(object.kind, root);
  return withPlainStructs(root.finish(), api::shapeOf(object), server, arena).storedIn(arena);
}

}  // namespace preroll::admission
