#include "validate/server_rules.h"

#include <algorithm>
#include <array>

#include "validate/server/kinds.h"
#include "validate/server/metadata.h"

namespace preroll::validate {
namespace {

using namespace server;

struct KindRules {
  std::string_view group;
  std::string_view kind;
  Scope scope;
  void (*check)(Checker&) = nullptr;
  const Format* nameFormat = &formats::subdomain;
};

constexpr Scope namespaced = Scope::namespaced;
constexpr Scope cluster = Scope::cluster;
constexpr std::string_view admission = "admissionregistration.k8s.io";
constexpr std::string_view networking = "networking.k8s.io";
constexpr std::string_view rbac = "rbac.authorization.k8s.io";
constexpr std::string_view storage = "storage.k8s.io";

/// Any other kind has the rules of a custom resource: those for metadata, with a DNS name.
constexpr auto kinds = std::to_array<KindRules>({
    {"apps", "Deployment", namespaced, checkDeployment},
    {"apps", "StatefulSet", namespaced, checkStatefulSet, &formats::dnsLabel},
    {"apps", "DaemonSet", namespaced, checkDaemonSet},
    {"apps", "ReplicaSet", namespaced, checkReplicaSet},
    {"apps", "ControllerRevision", namespaced, checkControllerRevision},
    {"", "Service", namespaced, checkService},
    {"", "ConfigMap", namespaced, checkConfigMap},
    {"", "Secret", namespaced, checkSecret},
    {"", "Pod", namespaced, checkBarePod},
    {"", "PodTemplate", namespaced, checkPodTemplate},
    {"", "ReplicationController", namespaced, checkReplicationController},
    {"", "Endpoints", namespaced, checkEndpoints},
    {"", "PersistentVolume", cluster, checkPersistentVolume},
    {"", "PersistentVolumeClaim", namespaced, checkPersistentVolumeClaim},
    {"", "ResourceQuota", namespaced, checkResourceQuota},
    {"", "LimitRange", namespaced, checkLimitRange},
    {"", "Namespace", cluster, checkNamespace, &formats::dnsLabel},
    {"", "Node", cluster, checkNode},
    {"", "Event", namespaced, nullptr, &formats::pathSegment},
    {"batch", "Job", namespaced, checkJob},
    {"batch", "CronJob", namespaced, checkCronJob},
    {"autoscaling", "HorizontalPodAutoscaler", namespaced, checkAutoscaler},
    {"policy", "PodDisruptionBudget", namespaced, checkDisruptionBudget, &formats::pathSegment},
    {networking, "Ingress", namespaced, checkIngress},
    {networking, "IngressClass", cluster, checkIngressClass},
    {networking, "NetworkPolicy", namespaced, checkNetworkPolicy},
    {networking, "ServiceCIDR", cluster, checkServiceCidr},
    {networking, "IPAddress", cluster, checkIpAddress, &formats::pathSegment},
    {"discovery.k8s.io", "EndpointSlice", namespaced, checkEndpointSlice},
    {rbac, "Role", namespaced, checkRole, &formats::pathSegment},
    {rbac, "ClusterRole", cluster, checkRole, &formats::pathSegment},
    {rbac, "RoleBinding", namespaced, checkRoleBinding, &formats::pathSegment},
    {rbac, "ClusterRoleBinding", cluster, checkRoleBinding, &formats::pathSegment},
    {storage, "StorageClass", cluster, checkStorageClass},
    {storage, "VolumeAttributesClass", cluster, checkVolumeAttributesClass},
    {storage, "VolumeAttachment", cluster, checkVolumeAttachment},
    {storage, "CSIDriver", cluster, checkCsiDriver, &formats::driverName},
    {storage, "CSIStorageCapacity", namespaced, checkCsiStorageCapacity},
    {"scheduling.k8s.io", "PriorityClass", cluster, checkPriorityClass},
    {"node.k8s.io", "RuntimeClass", cluster, checkRuntimeClass},
    {"coordination.k8s.io", "Lease", namespaced, checkLease},
    {"coordination.k8s.io", "LeaseCandidate", namespaced, nullptr, &formats::dataKey},
    {"apiregistration.k8s.io", "APIService", cluster, checkApiService, &formats::pathSegment},
    {"apiextensions.k8s.io", "CustomResourceDefinition", cluster},
    {"certificates.k8s.io", "CertificateSigningRequest", cluster, nullptr, &formats::pathSegment},
    {"certificates.k8s.io", "ClusterTrustBundle", cluster, nullptr, &formats::pathSegment},
    {admission, "ValidatingWebhookConfiguration", cluster, checkWebhookConfiguration},
    {admission, "MutatingWebhookConfiguration", cluster, checkWebhookConfiguration},
    {admission, "ValidatingAdmissionPolicy", cluster, checkAdmissionPolicy},
    {admission, "MutatingAdmissionPolicy", cluster, checkAdmissionPolicy},
    {admission, "ValidatingAdmissionPolicyBinding", cluster, checkAdmissionPolicyBinding},
    {admission, "MutatingAdmissionPolicyBinding", cluster, checkAdmissionPolicyBinding},
});

}  // namespace

void checkServerRules(const api::Server& server, Findings& findings) {
  Checker check(server, findings);
  const Object& object = findings.object();
  const auto* rules =
      std::ranges::find_if(kinds, [&](const KindRules& entry) { return object.is(entry.group, entry.kind); });
  if (rules == kinds.end()) return checkMetadata(check, formats::subdomain, namespaced);
  checkMetadata(check, object.kind == "Service" ? serviceNameFormat(check) : *rules->nameFormat, rules->scope);
  if (rules->check != nullptr) rules->check(check);
}

}  // namespace preroll::validate
