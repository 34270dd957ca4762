#include "admission/controllers.h"

#include "api/stored.h"
#include "manifest/unknown_value.h"

namespace preroll::admission {
namespace {

Node madeUp(Arena& arena) { return unknownValue("a value that the controller makes up", arena); }

/// The labels that a controller gives its pods.
std::vector<std::string_view> controllerLabels(std::string_view kind) {
  if (kind == "Deployment") return {"pod-template-hash"};
  if (kind == "DaemonSet") return {"controller-revision-hash", "pod-template-generation"};
  if (kind == "StatefulSet")
    return {"controller-revision-hash", "statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index"};
  if (kind.ends_with("Job"))
    return {"controller-uid", "job-name", "batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-name"};
  return {};
}

struct Product {
  std::string_view apiVersion;
  std::string_view kind;
  std::string_view ownerKind;  ///< Empty if it has no owner.
};

/// The creation of an object with the metadata of a template and that spec.
Request creationOf(const Product& product, const Object& workload, const Field& metadata, const Node& spec,
                   const Node& written, const api::Server& server, Arena& arena) {
  Draft own({}, arena);
  own.set("name", madeUp(arena));
  own.fill("namespace", workload.effectiveNamespace());
  for (const std::string_view key : {"labels", "annotations", "finalizers"}) own.fill(key, metadata[key]);
  if (product.kind == "Pod" || product.kind == "ReplicaSet") {
    own.edit("labels", [&](Draft& labels) {
      for (const std::string_view key : controllerLabels(workload.kind)) labels.set(key, madeUp(arena));
    });
  }
  if (product.kind == "Pod") own.set("generateName", madeUp(arena));
  if (product.kind == "ReplicaSet") own.set("annotations", madeUp(arena));
  if (!product.ownerKind.empty()) {
    Draft owner({}, arena);
    owner.fill("apiVersion", product.ownerKind == "ReplicaSet" ? "apps/v1" : workload.apiVersion);
    owner.fill("kind", product.ownerKind);
    owner.set("name", product.ownerKind == workload.kind ? stringNode(workload.name, arena) : madeUp(arena));
    owner.set("uid", madeUp(arena));
    for (const std::string_view key : {"controller", "blockOwnerDeletion"})
      owner.set(key, Node::scalar(Type::boolean, "true"));
    const Node reference = owner.finish();
    own.extend("ownerReferences", {&reference, 1});
  }
  Draft root({}, arena);
  root.fill("apiVersion", product.apiVersion);
  root.fill("kind", product.kind);
  root.set("metadata", own.finish());
  root.set("spec", spec);
  Object object = withRoot(workload, root.finish(), arena);
  object.apiVersion = product.apiVersion;
  object.group = groupOf(product.apiVersion);
  object.kind = product.kind;
  object.name = {};
  return {.object = api::asStored(object, server, arena), .written = &written};
}

void addClaimVolumes(const Object& statefulSet, Draft& spec) {
  Arena& arena = spec.arena();
  std::vector<Node> volumes;
  const auto claims = statefulSet["spec"]["volumeClaimTemplates"].items();
  const auto nameOf = [](const Field& claim) { return claim["metadata"]["name"].string(); };
  for (const Field claim : claims) {
    Draft volume({}, arena);
    volume.fill("name", nameOf(claim));
    volume.edit("persistentVolumeClaim", [&](Draft& source) { source.set("claimName", madeUp(arena)); });
    volumes.push_back(volume.finish());
  }
  for (const Field volume : spec["volumes"].items()) {
    if (std::ranges::count(claims, volume["name"].string(), nameOf) == 0) volumes.push_back(*volume.node());
  }
  spec.erase("volumes");
  spec.extend("volumes", volumes);
}

}  // namespace

Request podRequest(const Object& workload, const Node& podTemplate, const api::Server& server, Arena& arena) {
  const Field given = podTemplate;
  Draft spec(given["spec"], arena);
  if (workload.kind == "StatefulSet") {
    addClaimVolumes(workload, spec);
    spec.set("hostname", madeUp(arena));
    spec.fill("subdomain", workload["spec"]["serviceName"].string());
  } else if (workload.kind == "DaemonSet") {
    spec.edit("affinity", [&](Draft& affinity) { affinity.set("nodeAffinity", madeUp(arena)); });
    spec.set("tolerations", madeUp(arena));
  }
  const bool usesReplicaSet = workload.kind == "Deployment" || workload.isArgoRollout();
  const Product pod{"v1", "Pod", usesReplicaSet ? "ReplicaSet" : workload.kind == "CronJob" ? "Job" : workload.kind};
  return creationOf(pod, workload, given["metadata"], spec.finish(), podTemplate, server, arena);
}

std::optional<Request> ownerRequest(const Object& workload, const api::Server& server, Arena& arena) {
  const Field given = workload["spec"];
  if (const Field job = given["jobTemplate"]; workload.is("batch", "CronJob") && job["spec"])
    return creationOf({"batch/v1", "Job", "CronJob"}, workload, job["metadata"], *job["spec"].node(), *job.node(),
                      server, arena);
  if (!workload.is("apps", "Deployment")) return std::nullopt;
  Draft spec({}, arena);
  for (const std::string_view key : {"selector", "template", "minReadySeconds"}) spec.fill(key, given[key]);
  spec.set("replicas", madeUp(arena));
  return creationOf({"apps/v1", "ReplicaSet", "Deployment"}, workload, given["template"]["metadata"], spec.finish(),
                    *workload.root, server, arena);
}

Request claimRequest(const Object& workload, const Node& claimTemplate, const api::Server& server, Arena& arena) {
  const Field claim = claimTemplate;
  Draft labels(claim["metadata"]["labels"], arena);
  labels.fillFrom(workload["spec"]["selector"]["matchLabels"]);
  const Node metadata = withValue(claim["metadata"], {"labels"}, labels.finish(), arena);
  return creationOf({"v1", "PersistentVolumeClaim", ""}, workload, metadata, Draft(claim["spec"], arena).finish(),
                    claimTemplate, server, arena);
}

}  // namespace preroll::admission
