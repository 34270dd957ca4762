#include "api/defaults.h"

#include <memory>

#include "api/pod.h"
#include "support/text.h"

namespace preroll::api {
namespace {

struct Constant {
  char shape[52];
  char key[32];
  char text[28];
};

// Ordered by shape. An empty text in a field that holds an object stands for {}.
constexpr Constant constants[] = {
    {"admissionregistration.v1.NamedRuleWithOperations", "scope", "*"},
    {"admissionregistration.v1.RuleWithOperations", "scope", "*"},
    {"admissionregistration.v1.ServiceReference", "port", "443"},
    {"apps.v1.DaemonSetSpec", "revisionHistoryLimit", "10"},
    {"apps.v1.DaemonSetUpdateStrategy", "type", "RollingUpdate"},
    {"apps.v1.DeploymentSpec", "progressDeadlineSeconds", "600"},
    {"apps.v1.DeploymentSpec", "replicas", "1"},
    {"apps.v1.DeploymentSpec", "revisionHistoryLimit", "10"},
    {"apps.v1.DeploymentStrategy", "type", "RollingUpdate"},
    {"apps.v1.ReplicaSetSpec", "replicas", "1"},
    {"apps.v1.RollingUpdateDaemonSet", "maxSurge", "0"},
    {"apps.v1.RollingUpdateDaemonSet", "maxUnavailable", "1"},
    {"apps.v1.RollingUpdateDeployment", "maxSurge", "25%"},
    {"apps.v1.RollingUpdateDeployment", "maxUnavailable", "25%"},
    {"apps.v1.RollingUpdateStatefulSetStrategy", "maxUnavailable", "1"},
    {"apps.v1.RollingUpdateStatefulSetStrategy", "partition", "0"},
    {"apps.v1.StatefulSetSpec", "podManagementPolicy", "OrderedReady"},
    {"apps.v1.StatefulSetSpec", "replicas", "1"},
    {"apps.v1.StatefulSetSpec", "revisionHistoryLimit", "10"},
    {"autoscaling.v1.HorizontalPodAutoscalerSpec", "minReplicas", "1"},
    {"autoscaling.v2.HorizontalPodAutoscalerSpec", "minReplicas", "1"},
    {"batch.v1.CronJobSpec", "concurrencyPolicy", "Allow"},
    {"batch.v1.CronJobSpec", "failedJobsHistoryLimit", "1"},
    {"batch.v1.CronJobSpec", "successfulJobsHistoryLimit", "3"},
    {"batch.v1.CronJobSpec", "suspend", "false"},
    {"core.v1.AzureDiskVolumeSource", "cachingMode", "ReadWrite"},
    {"core.v1.AzureDiskVolumeSource", "fsType", "ext4"},
    {"core.v1.AzureDiskVolumeSource", "kind", "Shared"},
    {"core.v1.AzureDiskVolumeSource", "readOnly", "false"},
    {"core.v1.ConfigMapVolumeSource", "defaultMode", "420"},
    {"core.v1.Container", "terminationMessagePath", "/dev/termination-log"},
    {"core.v1.Container", "terminationMessagePolicy", "File"},
    {"core.v1.ContainerPort", "protocol", "TCP"},
    {"core.v1.DownwardAPIVolumeSource", "defaultMode", "420"},
    {"core.v1.EndpointPort", "protocol", "TCP"},
    {"core.v1.FileKeySelector", "optional", "false"},
    {"core.v1.GRPCAction", "service", ""},
    {"core.v1.HTTPGetAction", "path", "/"},
    {"core.v1.HTTPGetAction", "scheme", "HTTP"},
    {"core.v1.HostPathVolumeSource", "type", ""},
    {"core.v1.ISCSIPersistentVolumeSource", "iscsiInterface", "default"},
    {"core.v1.ISCSIVolumeSource", "iscsiInterface", "default"},
    {"core.v1.ObjectFieldSelector", "apiVersion", "v1"},
    {"core.v1.PersistentVolumeClaimSpec", "volumeMode", "Filesystem"},
    {"core.v1.PersistentVolumeSpec", "persistentVolumeReclaimPolicy", "Retain"},
    {"core.v1.PersistentVolumeSpec", "volumeMode", "Filesystem"},
    {"core.v1.PodSpec", "dnsPolicy", "ClusterFirst"},
    {"core.v1.PodSpec", "restartPolicy", "Always"},
    {"core.v1.PodSpec", "schedulerName", "default-scheduler"},
    {"core.v1.PodSpec", "securityContext", ""},
    {"core.v1.PodSpec", "terminationGracePeriodSeconds", "30"},
    {"core.v1.Probe", "failureThreshold", "3"},
    {"core.v1.Probe", "periodSeconds", "10"},
    {"core.v1.Probe", "successThreshold", "1"},
    {"core.v1.Probe", "timeoutSeconds", "1"},
    {"core.v1.ProjectedVolumeSource", "defaultMode", "420"},
    {"core.v1.RBDPersistentVolumeSource", "keyring", "/etc/ceph/keyring"},
    {"core.v1.RBDPersistentVolumeSource", "pool", "rbd"},
    {"core.v1.RBDPersistentVolumeSource", "user", "admin"},
    {"core.v1.RBDVolumeSource", "keyring", "/etc/ceph/keyring"},
    {"core.v1.RBDVolumeSource", "pool", "rbd"},
    {"core.v1.RBDVolumeSource", "user", "admin"},
    {"core.v1.ReplicationControllerSpec", "replicas", "1"},
    {"core.v1.ScaleIOPersistentVolumeSource", "fsType", "xfs"},
    {"core.v1.ScaleIOPersistentVolumeSource", "storageMode", "ThinProvisioned"},
    {"core.v1.ScaleIOVolumeSource", "fsType", "xfs"},
    {"core.v1.ScaleIOVolumeSource", "storageMode", "ThinProvisioned"},
    {"core.v1.Secret", "type", "Opaque"},
    {"core.v1.SecretVolumeSource", "defaultMode", "420"},
    {"core.v1.ServiceAccountTokenProjection", "expirationSeconds", "3600"},
    {"core.v1.ServicePort", "protocol", "TCP"},
    {"core.v1.ServiceSpec", "sessionAffinity", "None"},
    {"core.v1.ServiceSpec", "type", "ClusterIP"},
    {"discovery.v1.EndpointPort", "protocol", "TCP"},
    {"discovery.v1.EndpointPort", "name", ""},
    {"networking.v1.NetworkPolicyPort", "protocol", "TCP"},
    {"rbac.v1.RoleRef", "apiGroup", "rbac.authorization.k8s.io"},
    {"scheduling.v1.PriorityClass", "preemptionPolicy", "PreemptLowerPriority"},
    {"storage.v1.CSIDriverSpec", "attachRequired", "true"},
    {"storage.v1.StorageClass", "reclaimPolicy", "Delete"},
    {"storage.v1.StorageClass", "volumeBindingMode", "Immediate"},
};

constexpr std::string_view shapeName(const Constant& constant) { return constant.shape; }
static_assert(std::ranges::is_sorted(constants, {}, shapeName));

Node valueOf(std::string_view text, Form form) {
  if (form == Form::object) return Node::emptyMap();
  if (form == Form::boolean) return Node::scalar(Type::boolean, text);
  return Node::scalar(form == Form::string || text.ends_with('%') ? Type::string : Type::integer, text);
}

/// Whether the server can make out a repository in an image reference, going by its characters.
bool namesRepository(std::string_view named) {
  const std::size_t slash = named.find('/');
  const std::size_t tag = named.find(':', slash == std::string_view::npos ? 0 : slash);
  const std::string_view name = named.substr(0, tag);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool inHost = slash != std::string_view::npos && i < slash;
    if (isLowerOrDigit(name[i]) || (inHost && (name[i] == ':' || isUpper(name[i])))) continue;
    const bool separates = i > 0 && i + 1 < name.size() && name[i + 1] != '/';
    if (!separates || std::string_view("._-/").find(name[i]) == std::string_view::npos) return false;
  }
  return !name.empty();
}

std::string_view pullPolicyFor(std::string_view written) {
  const Image image(written);
  return image.isLatest() && namesRepository(image.named) ? "Always" : "IfNotPresent";
}

void defaultRollingUpdate(Draft& strategy) {
  if (strategy["type"].string() == "RollingUpdate") strategy.fill("rollingUpdate", Node::emptyMap());
}

// Unlike the other kinds, a StatefulSet that names its type gets no rollingUpdate block.
void defaultStatefulSetStrategy(Draft& strategy) {
  if (strategy["type"]) return;
  strategy.fill("type", "RollingUpdate");
  defaultRollingUpdate(strategy);
}

void defaultStatefulSetSpec(Draft& spec) {
  spec.edit("persistentVolumeClaimRetentionPolicy", [](Draft& policy) {
    policy.fill("whenDeleted", "Retain");
    policy.fill("whenScaled", "Retain");
  });
  spec.editItems("volumeClaimTemplates", [](Draft& claim) {
    for (const std::string_view key : {"apiVersion", "kind", "status"}) claim.erase(key);
  });
}

// The server keeps the deprecated alias in step, so it outlives a serviceAccountName that a manifest drops.
void defaultPodSpec(Draft& spec) {
  spec.fill("serviceAccountName", spec["serviceAccount"]);
  spec.erase("serviceAccount");
  spec.fill("serviceAccount", spec["serviceAccountName"]);
}

void defaultPodContainer(Draft& container, bool hostNetwork) {
  container.edit("resources", [](Draft& resources) {
    const Field limits = resources["limits"];
    resources.edit("requests", [&](Draft& requests) { requests.fillFrom(limits); });
  });
  if (hostNetwork) container.editItems("ports", [](Draft& port) { port.fill("hostPort", port["containerPort"]); });
}

// The annotations that once declared init containers are stripped.
void defaultTemplate(Draft& pod) {
  const auto isOfPods = [](const Node& annotation) { return annotation.key().starts_with("pod."); };
  if (std::ranges::none_of(pod["metadata"]["annotations"].members(), isOfPods)) return;
  pod.edit("metadata", [](Draft& metadata) {
    metadata.edit("annotations", [](Draft& annotations) {
      for (const std::string_view key :
           {"pod.alpha.kubernetes.io/init-containers", "pod.beta.kubernetes.io/init-containers",
            "pod.alpha.kubernetes.io/init-container-statuses", "pod.beta.kubernetes.io/init-container-statuses"}) {
        annotations.erase(key);
      }
    });
  });
}

// A Pod gets these, and a template does not.
void defaultPod(Draft& pod) {
  defaultTemplate(pod);
  pod.edit("spec", [](Draft& spec) {
    spec.fill("enableServiceLinks", Node::scalar(Type::boolean, "true"));
    const bool hostNetwork = spec["hostNetwork"].isTrue();
    for (const std::string_view key : {"initContainers", "containers"}) {
      spec.editItems(key, [&](Draft& container) { defaultPodContainer(container, hostNetwork); });
    }
  });
}

// A Job gets these, and a CronJob's template does not.
void defaultJob(Draft& job) {
  job.edit("spec", [](Draft& spec) {
    const Node one = Node::scalar(Type::integer, "1");
    if (!spec["parallelism"]) spec.fill("completions", one);
    spec.fill("parallelism", one);
    spec.fill("backoffLimit", Node::scalar(Type::integer, spec["backoffLimitPerIndex"] ? "2147483647" : "6"));
    spec.fill("completionMode", "NonIndexed");
    spec.fill("suspend", Node::scalar(Type::boolean, "false"));
  });
}

void defaultVolume(Draft& volume) {
  if (volume.members.size() == (volume["name"] ? 1U : 0U)) volume.fill("emptyDir", Node::emptyMap());
}

void defaultServiceSpec(Draft& spec) {
  const std::string_view type = spec["type"].string();
  if (type != "ExternalName") spec.fill("internalTrafficPolicy", "Cluster");
  if (type == "NodePort" || type == "LoadBalancer") spec.fill("externalTrafficPolicy", "Cluster");
  if (!spec["clusterIPs"].items().empty()) spec.fill("clusterIP", spec["clusterIPs"].items().front());
}

void defaultSubject(Draft& subject) {
  if (isAmong(subject["kind"].string(), {"User", "Group"})) subject.fill("apiGroup", "rbac.authorization.k8s.io");
}

void defaultContainerLimits(Draft& limits) {
  if (limits["type"].string() != "Container") return;
  const auto fillFrom = [&](std::string_view key, std::string_view source) {
    const Field values = limits[source];
    if (values) limits.edit(key, [&](Draft& map) { map.fillFrom(values); });
  };
  fillFrom("default", "max");
  fillFrom("defaultRequest", "default");
  fillFrom("defaultRequest", "min");
}

void dropRestartPolicies(const Server& server, Draft& podSpec) {
  for (const std::string_view list : {"initContainers", "containers"}) {
    const auto isDropped = [&](const auto& container) {
      return dropsRestartPolicy(server, list, container["restartPolicy"]);
    };
    if (std::ranges::none_of(podSpec[list].items(), [&](const Field container) { return isDropped(container); }))
      continue;
    podSpec.editItems(list, [&](Draft& container) {
      if (isDropped(container)) container.erase("restartPolicy");
    });
  }
}

// Behind its closed gate, such a volume goes whole, and takes its mounts along.
void dropImageVolumes(const Server& server, Draft& podSpec) {
  const auto volumes = podSpec["volumes"].items();
  const auto isImage = [](const Field& volume) { return static_cast<bool>(volume["image"]); };
  if (std::ranges::none_of(volumes, isImage) || server.gate("ImageVolume")) return;
  const auto dropNamed = [&](Draft& holder, std::string_view key) {
    std::vector<Node> kept;
    std::ranges::copy_if(holder[key].items(), std::back_inserter(kept), [&](const Field& item) {
      return std::ranges::none_of(volumes, [&](const Field& volume) {
        return isImage(volume) && volume["name"].string() == item["name"].string();
      });
    });
    holder.set(key, Node::container(Type::list, kept, holder.arena()));
  };
  dropNamed(podSpec, "volumes");
  for (const std::string_view list : {"initContainers", "containers"})
    podSpec.editItems(list, [&](Draft& container) { dropNamed(container, "volumeMounts"); });
}

struct Computed {
  std::string_view shape;
  void (*fill)(Draft&);
};

constexpr Computed computed[] = {
    {"apps.v1.DaemonSetUpdateStrategy", defaultRollingUpdate},
    {"apps.v1.DeploymentStrategy", defaultRollingUpdate},
    {"apps.v1.StatefulSetSpec", defaultStatefulSetSpec},
    {"apps.v1.StatefulSetUpdateStrategy", defaultStatefulSetStrategy},
    {"batch.v1.Job", defaultJob},
    {"batch.v1.PodFailurePolicyOnPodConditionsPattern", [](Draft& pattern) { pattern.fill("status", "True"); }},
    {"core.v1.Container", [](Draft& one) { one.fill("imagePullPolicy", pullPolicyFor(one["image"].string())); }},
    {"core.v1.ImageVolumeSource", [](Draft& one) { one.fill("pullPolicy", pullPolicyFor(one["reference"].string())); }},
    {"core.v1.LimitRangeItem", defaultContainerLimits},
    {"core.v1.Pod", defaultPod},
    {"core.v1.PodSpec", defaultPodSpec},
    {"core.v1.PodTemplateSpec", defaultTemplate},
    {"core.v1.ReplicationControllerSpec",
     [](Draft& spec) { spec.fill("selector", spec["template"]["metadata"]["labels"]); }},
    {"core.v1.ServicePort", [](Draft& port) { port.fill("targetPort", port["port"]); }},
    {"core.v1.ServiceSpec", defaultServiceSpec},
    {"core.v1.Volume", defaultVolume},
    {"rbac.v1.Subject", defaultSubject},
};

}  // namespace

bool dropsRestartPolicy(const Server& server, std::string_view list, const Field& policy) {
  const bool makesSidecar = list == "initContainers" && policy.string() == "Always";
  return policy && !makesSidecar && server.atLeast(34) && !server.gate("ContainerRestartRules");
}

Defaults::Defaults(const Shape& shape) : isPodSpec_(std::string_view(shape.name) == "core.v1.PodSpec") {
  const std::string_view name = shape.name;
  for (const Constant& constant : std::ranges::equal_range(constants, name, {}, shapeName)) {
    const Member* member = shape.find(constant.key);
    constants_.emplace_back(member, valueOf(constant.text, member->shape().form));
  }
  const Computed* rule = std::ranges::find(computed, name, &Computed::shape);
  if (rule != std::end(computed)) compute_ = rule->fill;
  // An object that the server cannot leave out has its defaults even where the manifest does not name it.
  for (const Member& member : shape.members()) {
    if (member.keepsZero || member.shape().form != Form::object || member.name() == "status") continue;
    if (!of(member.shape()).empty()) implied_.push_back(&member);
  }
}

const Defaults& Defaults::of(const Shape& shape) {
  thread_local std::vector<std::unique_ptr<const Defaults>> known(Shape::count());
  std::unique_ptr<const Defaults>& defaults = known[shape.index()];
  if (!defaults) defaults = std::make_unique<Defaults>(Defaults(shape));
  return *defaults;
}

void Defaults::fill(const Server& server, Draft& draft) const {
  if (isPodSpec_) {
    dropRestartPolicies(server, draft);
    dropImageVolumes(server, draft);
  }
  for (const auto& [member, value] : constants_) {
    if (!member->isDroppedBy(server)) draft.fill(member->name(), value);
  }
  if (compute_ != nullptr) compute_(draft);
  for (const Member* member : implied_) draft.fill(member->name(), Node::emptyMap());
}

}  // namespace preroll::api
