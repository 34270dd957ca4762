#include "targets/live/snapshot_items.h"

#include "api/pod.h"
#include "api/schema.h"
#include "api/stored.h"
#include "manifest/unknown_value.h"
#include "support/text.h"

namespace preroll::targets {
namespace {

/// The fields of a kind that are kept, as paths with spaces between them. A path passes through lists.
struct KeptFields {
  std::string_view kind;
  std::string_view paths;
};

constexpr KeptFields keptFields[] = {
    {"CSIDriver", "spec.attachRequired"},
    {"CustomResourceDefinition",
     "spec.group spec.names.kind spec.names.plural spec.scope spec.conversion.strategy spec.versions.name "
     "spec.versions.served spec.versions.storage spec.versions.schema spec.versions.subresources.status"},
    {"LimitRange", "spec"},
    {"MutatingAdmissionPolicy", "spec.matchConstraints spec.matchConditions spec.paramKind"},
    {"MutatingAdmissionPolicyBinding", "spec"},
    {"MutatingWebhookConfiguration",
     "webhooks.name webhooks.rules webhooks.matchPolicy webhooks.namespaceSelector webhooks.objectSelector "
     "webhooks.matchConditions"},
    {"Namespace", "metadata.labels metadata.annotations"},
    {"Node",
     "metadata.labels spec.unschedulable spec.taints.key spec.taints.value spec.taints.effect status.allocatable"},
    {"PersistentVolume",
     "metadata.labels spec.nodeAffinity spec.csi.driver spec.awsElasticBlockStore.volumeID spec.azureDisk.diskName "
     "spec.cinder.volumeID spec.fc.lun spec.gcePersistentDisk.pdName spec.iscsi.lun spec.rbd.image "
     "spec.vsphereVolume.volumePath"},
    {"PersistentVolumeClaim", "spec.accessModes spec.storageClassName spec.volumeName"},
    {"Pod",
     "metadata.labels metadata.ownerReferences.kind metadata.ownerReferences.name metadata.ownerReferences.controller "
     "spec.nodeName spec.priority spec.overhead spec.resources spec.volumes.persistentVolumeClaim.claimName "
     "spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution "
     "spec.containers.resources spec.containers.ports.hostPort spec.containers.ports.hostIP "
     "spec.containers.ports.protocol spec.initContainers.resources spec.initContainers.restartPolicy "
     "spec.initContainers.ports.hostPort spec.initContainers.ports.hostIP spec.initContainers.ports.protocol"},
    {"PriorityClass", "value globalDefault preemptionPolicy"},
    {"ResourceQuota", "spec status.used"},
    {"RuntimeClass", "overhead scheduling"},
    {"ServiceAccount", "automountServiceAccountToken imagePullSecrets"},
    {"ValidatingAdmissionPolicy", "spec"},
    {"ValidatingAdmissionPolicyBinding", "spec"},
};

/// Nothing if none of the paths leads to a value.
std::optional<Node> projected(const Node& value, std::span<const std::string_view> paths, Arena& arena) {
  std::vector<Node> kept;
  for (const Node& child : value.children()) {
    std::vector<std::string_view> below;
    for (const std::string_view path : paths) {
      const std::string_view step = path.substr(0, path.find('.'));
      if (value.isList() || step == child.key())
        below.push_back(value.isList() ? path : path.substr(std::min(step.size() + 1, path.size())));
    }
    const auto part = below.empty() ? std::nullopt : isAmong("", below) ? child : projected(child, below, arena);
    // Every port has a protocol, which matters only beside a host port.
    if (part && !(part->children().size() == 1 && part->find("protocol") != nullptr))
      kept.push_back(part->withKey(child.key()));
  }
  return kept.empty() ? std::nullopt : std::optional(Node::container(value.type(), kept, arena));
}

/// Descriptions are most of a CRD's size.
void dropProse(Draft& schema) {
  for (const std::string_view key : {"description", "example", "externalDocs", "title"}) schema.erase(key);
  for (const std::string_view key : {"items", "additionalProperties"}) {
    if (schema[key].type() == Type::map) schema.edit(key, dropProse);
  }
  if (!schema["properties"]) return;
  schema.edit("properties", [](Draft& properties) {
    for (const Node& property : std::vector(properties.members)) properties.edit(property.key(), dropProse);
  });
}

Node leftOut() { return Node::scalar(Type::string, notRecorded); }

Node withoutEnvironment(const Node& value, Arena& arena) {
  if (value.isScalar()) return value;
  std::vector<Node> children;
  for (const Node& child : value.children()) {
    const std::string key = lowercase(child.key());
    const bool isEnvironment = key.ends_with("env") || key.ends_with("envs") || key.ends_with("envvars") ||
                               key.ends_with("environmentvariables");
    children.push_back(
        (isEnvironment && !child.isScalar() ? leftOut() : withoutEnvironment(child, arena)).withKey(child.key()));
  }
  return Node::container(value.type(), children, arena);
}

/// A policy's parameters. Those of a custom kind keep their values, a ConfigMap its keys, and any other its labels.
Node parametersOf(const Object& object, Arena& arena) {
  const bool isCustom = api::findKind(object) == nullptr;
  Draft root(*object.root, arena);
  for (Node& member : root.members) {
    const bool isData = object.kind == "ConfigMap" && member.isMap();
    member = (isCustom ? withoutEnvironment(member, arena)
              : isData ? withScalars(member, arena, [](const Node&, const Node&) { return leftOut(); })
                       : leftOut())
                 .withKey(member.key());
  }
  Draft metadata({}, arena);
  metadata.fill("labels", object["metadata"]["labels"]);
  if (object["metadata"]["annotations"]) metadata.set("annotations", leftOut());
  root.set("metadata", metadata.finish());
  if (root["status"]) root.set("status", leftOut());
  return root.finish();
}

}  // namespace

std::optional<std::string> snapshotItemOf(const Object& object) {
  if (object.is("", "Secret") || (object.is("", "Pod") && api::isOver(object))) return std::nullopt;
  Arena arena;
  const auto* kept = std::ranges::find(keptFields, object.kind, &KeptFields::kind);
  const bool isParameters = kept == std::end(keptFields) || !isBuiltInGroup(object.group);
  Draft body(isParameters ? parametersOf(object, arena)
                          : projected(*object.root, split(kept->paths, ' '), arena).value_or(Node()),
             arena);
  if (object.isCustomResourceDefinition()) {
    body.edit("spec", [](Draft& spec) {
      spec.editItems("versions", [](Draft& version) {
        version.edit("schema", [](Draft& schema) { schema.edit("openAPIV3Schema", dropProse); });
      });
    });
  }
  Draft item({}, arena);
  item.fill("apiVersion", object.apiVersion);
  item.fill("kind", object.kind);
  item.edit("metadata", [&](Draft& metadata) {
    metadata.fill("name", object.name);
    if (!object.ns.empty()) metadata.fill("namespace", object.ns);
    metadata.fillFrom(body["metadata"]);
    if (metadata["annotations"].type() == Type::map)
      metadata.edit("annotations", [](Draft& annotations) { annotations.erase(api::lastAppliedAnnotation); });
  });
  for (const Node& member : body.members) item.fill(member.key(), member);
  return toJson(item.finish());
}

}  // namespace preroll::targets
