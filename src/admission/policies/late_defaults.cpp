#include "admission/policies/late_defaults.h"

#include "manifest/unknown_value.h"
#include "manifest/variables.h"
#include "support/base64.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

Node allocated(Draft& draft) { return unknownValue("what the server fills in", draft.arena()); }

void addItem(Draft& draft, std::string_view key, std::string_view text) {
  const Node item = Node::scalar(Type::string, text);
  if (std::ranges::count(draft[key].items(), text, &Node::text) == 0) draft.extend(key, {&item, 1});
}

void completeSecret(Draft& secret) {
  Draft data(secret["data"], secret.arena());
  const auto unlessOpen = [&](std::string_view plain, const Node& encoded) {
    return hasVariable(plain) || isEncryptedText(plain)
               ? unknownValue("an encrypted value, or a variable without a value", secret.arena())
               : encoded;
  };
  for (const Node& entry : secret["data"].members())
    data.set(entry.key(), unlessOpen(decodeBase64(entry.text()).value_or(""), entry));
  for (const Node& entry : secret["stringData"].members())
    data.set(entry.key(), unlessOpen(entry.text(), stringNode(encodeBase64(entry.text()), secret.arena())));
  secret.erase("stringData");
  if (!data.members.empty()) secret.set("data", data.finish());
}

void completeService(Draft& spec) {
  const std::string_view type = spec["type"].string();
  if (type == "ExternalName") return;
  for (const std::string_view key : {"clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"})
    spec.fill(key, allocated(spec));
  if (spec["sessionAffinity"].string() == "ClientIP") spec.fill("sessionAffinityConfig", allocated(spec));
  if (spec["externalIPs"]) spec.fill("externalTrafficPolicy", "Cluster");
  if (type == "LoadBalancer") {
    spec.fill("allocateLoadBalancerNodePorts", Node::scalar(Type::boolean, "true"));
    if (spec["externalTrafficPolicy"].string() == "Local") spec.fill("healthCheckNodePort", allocated(spec));
  }
  if (type == "NodePort" || spec["allocateLoadBalancerNodePorts"].isTrue())
    spec.editItems("ports", [](Draft& port) { port.fill("nodePort", allocated(port)); });
}

/// The server adds a term's `matchLabelKeys` to its selector.
Node withOpenSelectors(const Node& value, Arena& arena) {
  if (value.isScalar()) return value;
  std::vector<Node> children;
  const bool hasKeys = value.find("matchLabelKeys") != nullptr || value.find("mismatchLabelKeys") != nullptr;
  for (const Node& child : value.children()) {
    const Node edited = hasKeys && child.hasKey("labelSelector") ? unknownValue("what the server fills in", arena)
                                                                 : withOpenSelectors(child, arena);
    children.push_back(edited.withKey(child.key(), child.keyPosition()));
  }
  return Node::container(value.type(), children, arena, value.position());
}

void completePod(Draft& spec) {
  for (const std::string_view key : {"affinity", "topologySpreadConstraints"}) {
    if (spec[key]) spec.set(key, withOpenSelectors(*spec[key].node(), spec.arena()));
  }
  if (const Field limits = spec["resources"]["limits"]) {
    Draft requests(spec["resources"]["requests"], spec.arena());
    for (const Node& limit : limits.members()) requests.fill(limit.key(), allocated(spec));
    spec.edit("resources", [&](Draft& resources) { resources.set("requests", requests.finish()); });
  }
  if (spec["tolerations"].type() == Type::string) return;
  for (const std::string_view key : {"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"}) {
    const auto covers = [&](const Field& one) {
      return one["key"].string(key) == key && one["effect"].string("NoExecute") == "NoExecute";
    };
    if (std::ranges::any_of(spec["tolerations"].items(), covers)) continue;
    Draft toleration({}, spec.arena());
    toleration.fill("key", key);
    toleration.fill("operator", "Exists");
    toleration.fill("effect", "NoExecute");
    toleration.fill("tolerationSeconds", Node::scalar(Type::integer, "300"));
    const Node added = toleration.finish();
    spec.extend("tolerations", {&added, 1});
  }
}

/// A Job without labels takes those of its pods.
void completeJob(Draft& job) {
  job.edit("spec", [&](Draft& spec) {
    spec.fill("manualSelector", Node::scalar(Type::boolean, "false"));
    spec.fill("podReplacementPolicy", spec["podFailurePolicy"] ? "Failed" : "TerminatingOrFailed");
    if (spec["manualSelector"].isTrue()) return;
    spec.fill("selector", allocated(spec));
    Draft labels(spec["template"]["metadata"]["labels"], spec.arena());
    for (const std::string_view key :
         {"controller-uid", "job-name", "batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-name"})
      labels.fill(key, allocated(spec));
    spec.set("template", withValue(spec["template"], {"metadata", "labels"}, labels.finish(), spec.arena()));
  });
}

void inheritLabels(Draft& root) {
  const Field labels = root["spec"]["template"]["metadata"]["labels"];
  root.edit("metadata", [&](Draft& metadata) { metadata.fill("labels", labels); });
}

void completeAutoscaler(Draft& spec) {
  spec.fill("metrics", unknownField("what the server fills in", spec.arena()));
  if (!spec["behavior"]) return;
  spec.edit("behavior", [](Draft& behavior) {
    for (const std::string_view direction : {"scaleUp", "scaleDown"}) {
      behavior.edit(direction, [&](Draft& rules) {
        rules.fill("selectPolicy", "Max");
        rules.fill("policies", allocated(rules));
        if (direction == "scaleUp") rules.fill("stabilizationWindowSeconds", Node::scalar(Type::integer, "0"));
      });
    }
  });
}

void completeClaim(Draft& spec) {
  spec.fill("dataSourceRef", spec["dataSource"]);
  if (!spec["dataSourceRef"]["namespace"]) spec.fill("dataSource", spec["dataSourceRef"]);
}

void completeStatefulSet(Draft& spec) {
  spec.editItems("volumeClaimTemplates", [](Draft& claim) {
    claim.fill("apiVersion", "v1");
    claim.fill("kind", "PersistentVolumeClaim");
    claim.edit("status", [](Draft& status) { status.fill("phase", "Pending"); });
  });
}

void completeDriver(Draft& spec) {
  for (const std::string_view key : {"podInfoOnMount", "requiresRepublish", "seLinuxMount", "storageCapacity"})
    spec.fill(key, Node::scalar(Type::boolean, "false"));
  spec.fill("fsGroupPolicy", "ReadWriteOnceWithFSType");
  if (!spec["volumeLifecycleModes"]) addItem(spec, "volumeLifecycleModes", "Persistent");
}

void completeNetworkPolicy(Draft& spec) {
  if (spec["policyTypes"]) return;
  addItem(spec, "policyTypes", "Ingress");
  if (spec["egress"]) addItem(spec, "policyTypes", "Egress");
}

void completeDefinition(Draft& spec) {
  spec.edit("conversion", [](Draft& conversion) { conversion.fill("strategy", "None"); });
  spec.edit("names", [](Draft& names) {
    const std::string kind(names["kind"].string());
    names.fill("singular", stringNode(lowercase(kind), names.arena()));
    names.fill("listKind", stringNode(kind + "List", names.arena()));
  });
}

/// A member that is written even when it has its zero value. That of a list or a pointer is null.
struct PlainMember {
  std::string_view shape;
  std::string_view name;
};

constexpr PlainMember plainMembers[] = {
    {"apps.v1.StatefulSetSpec", "serviceName"},
    {"core.v1.HTTPHeader", "value"},
    {"core.v1.ISCSIPersistentVolumeSource", "lun"},
    {"core.v1.ISCSIVolumeSource", "lun"},
    {"core.v1.SleepAction", "seconds"},
    {"core.v1.Sysctl", "value"},
    {"core.v1.TypedLocalObjectReference", "apiGroup"},
    {"core.v1.TypedObjectReference", "apiGroup"},
    {"discovery.v1.EndpointSlice", "endpoints"},
    {"discovery.v1.EndpointSlice", "ports"},
    {"rbac.v1.ClusterRole", "rules"},
    {"rbac.v1.Role", "rules"},
    {"scheduling.v1.PriorityClass", "value"},
};

}  // namespace

void addLateDefaults(std::string_view kind, Draft& root) {
  const auto editSpec = [&](const auto& change) { root.edit("spec", change); };
  const auto addFinalizer = [&](std::string_view name) {
    root.edit("metadata", [&](Draft& metadata) { addItem(metadata, "finalizers", name); });
  };
  const auto addDefaultClass = [&](std::string_view key) {
    editSpec(
        [&](Draft& spec) { spec.fill(key, unknownField("whether the cluster has a default class", root.arena())); });
  };
  if (kind == "Pod") editSpec(completePod);
  if (kind == "Secret") completeSecret(root);
  if (kind == "Service") editSpec(completeService);
  if (kind == "Job") completeJob(root);
  if (kind == "Job" || kind == "ReplicationController") inheritLabels(root);
  if (kind == "HorizontalPodAutoscaler") editSpec(completeAutoscaler);
  if (kind == "NetworkPolicy") editSpec(completeNetworkPolicy);
  if (kind == "CustomResourceDefinition") editSpec(completeDefinition);
  if (kind == "StatefulSet") editSpec(completeStatefulSet);
  if (kind == "CSIDriver") editSpec(completeDriver);
  if (kind == "DaemonSet")
    root.set("metadata", withValue(root["metadata"], {"annotations", "deprecated.daemonset.template.generation"},
                                   allocated(root), root.arena()));
  if (kind == "Ingress") addDefaultClass("ingressClassName");
  if (kind == "PersistentVolume") addFinalizer("kubernetes.io/pv-protection");
  if (kind == "PersistentVolumeClaim") {
    addFinalizer("kubernetes.io/pvc-protection");
    addDefaultClass("storageClassName");
    editSpec(completeClaim);
  }
  if (kind == "Namespace") {
    const std::string_view name = root["metadata"]["name"].string();
    root.set("metadata", withValue(root["metadata"], {"labels", "kubernetes.io/metadata.name"},
                                   Node::scalar(Type::string, name), root.arena()));
    editSpec([](Draft& spec) { addItem(spec, "finalizers", "kubernetes"); });
  }
}

Node withPlainStructs(const Node& value, const api::Shape& shape, const api::Server& server, Arena& arena) {
  if (value.isScalar() || shape.form == api::Form::any) return value;
  Draft draft(value, arena);
  draft.members.assign(value.children().begin(), value.children().end());
  for (const api::Member& member : shape.members()) {
    const api::Form form = member.shape().form;
    if (!member.minors.has(server.version.minor) || member.isDroppedBy(server)) continue;
    const auto isIt = [&](const PlainMember& plain) {
      return plain.name == member.name() && plain.shape == shape.name;
    };
    if (form == api::Form::object && !member.keepsZero) {
      draft.fill(member.name(), Node::emptyMap());
    } else if (std::ranges::any_of(plainMembers, isIt)) {
      const bool isNull = member.keepsZero || form == api::Form::list;
      draft.fill(member.name(), isNull                      ? Node()
                                : form == api::Form::string ? Node::scalar(Type::string, "")
                                                            : Node::scalar(Type::integer, "0"));
    }
  }
  for (Node& child : draft.members) {
    const api::Shape& below = shape.form == api::Form::object ? shape.below(child.key()) : shape.element();
    child = withPlainStructs(child, below, server, arena).withKey(child.key(), child.keyPosition());
  }
  return Node::container(value.type(), draft.members, arena, value.position());
}

}  // namespace preroll::admission
