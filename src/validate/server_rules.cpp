#include "validate/server_rules.h"

#include <algorithm>
#include <array>

#include "manifest/variables.h"
#include "validate/server/kinds.h"
#include "validate/server/metadata.h"
#include "validate/server/pod.h"

namespace preroll::validate {
namespace {

using namespace server;

struct KindRules {
  std::string_view group;
  std::string_view kind;
  void (*check)(Checker&) = nullptr;
  const Format* nameFormat = &formats::subdomain;
};

constexpr std::string_view admission = "admissionregistration.k8s.io";
constexpr std::string_view networking = "networking.k8s.io";
constexpr std::string_view rbac = "rbac.authorization.k8s.io";
constexpr std::string_view storage = "storage.k8s.io";

/// Any other kind has the rules of a custom resource: those for metadata, with a DNS name.
constexpr auto kinds = std::to_array<KindRules>({
    {"apps", "Deployment", checkDeployment},
    {"apps", "StatefulSet", checkStatefulSet, &formats::dnsLabel},
    {"apps", "DaemonSet", checkDaemonSet},
    {"apps", "ReplicaSet", checkReplicaSet},
    {"apps", "ControllerRevision", checkControllerRevision},
    {"", "Service", checkService},
    {"", "ConfigMap", checkConfigMap},
    {"", "Secret", checkSecret},
    {"", "Pod", checkBarePod},
    {"", "PodTemplate", checkPodTemplate},
    {"", "ReplicationController", checkReplicationController},
    {"", "Endpoints", checkEndpoints},
    {"", "PersistentVolume", checkPersistentVolume},
    {"", "PersistentVolumeClaim", checkPersistentVolumeClaim},
    {"", "ResourceQuota", checkResourceQuota},
    {"", "LimitRange", checkLimitRange},
    {"", "Namespace", checkNamespace, &formats::dnsLabel},
    {"", "Node", checkNode},
    {"", "Event", nullptr, &formats::pathSegment},
    {"batch", "Job", checkJob},
    {"batch", "CronJob", checkCronJob},
    {"autoscaling", "HorizontalPodAutoscaler", checkAutoscaler},
    {"policy", "PodDisruptionBudget", checkDisruptionBudget, &formats::pathSegment},
    {networking, "Ingress", checkIngress},
    {networking, "IngressClass", checkIngressClass},
    {networking, "NetworkPolicy", checkNetworkPolicy},
    {networking, "ServiceCIDR", checkServiceCidr},
    {networking, "IPAddress", checkIpAddress, &formats::pathSegment},
    {"discovery.k8s.io", "EndpointSlice", checkEndpointSlice},
    {rbac, "Role", checkRole, &formats::pathSegment},
    {rbac, "ClusterRole", checkRole, &formats::pathSegment},
    {rbac, "RoleBinding", checkRoleBinding, &formats::pathSegment},
    {rbac, "ClusterRoleBinding", checkRoleBinding, &formats::pathSegment},
    {storage, "StorageClass", checkStorageClass},
    {storage, "VolumeAttributesClass", checkVolumeAttributesClass},
    {storage, "VolumeAttachment", checkVolumeAttachment},
    {storage, "CSIDriver", checkCsiDriver},
    {storage, "CSIStorageCapacity", checkCsiStorageCapacity},
    {"scheduling.k8s.io", "PriorityClass", checkPriorityClass},
    {"node.k8s.io", "RuntimeClass", checkRuntimeClass},
    {"coordination.k8s.io", "Lease", checkLease},
    {"coordination.k8s.io", "LeaseCandidate", nullptr, &formats::dataKey},
    {"apiregistration.k8s.io", "APIService", checkApiService, &formats::pathSegment},
    {"certificates.k8s.io", "CertificateSigningRequest", nullptr, &formats::pathSegment},
    {"certificates.k8s.io", "ClusterTrustBundle", nullptr, &formats::pathSegment},
    {"resource.k8s.io", "ResourceClaim", checkResourceClaim},
    {"resource.k8s.io", "ResourceClaimTemplate", checkResourceClaim},
    {"resource.k8s.io", "DeviceClass", checkDeviceClass},
    {"flowcontrol.apiserver.k8s.io", "FlowSchema", checkFlowSchema},
    {"flowcontrol.apiserver.k8s.io", "PriorityLevelConfiguration", checkPriorityLevel},
    {admission, "ValidatingWebhookConfiguration", checkWebhookConfiguration},
    {admission, "MutatingWebhookConfiguration", checkWebhookConfiguration},
    {admission, "ValidatingAdmissionPolicy", checkAdmissionPolicy},
    {admission, "MutatingAdmissionPolicy", checkAdmissionPolicy},
    {admission, "ValidatingAdmissionPolicyBinding", checkAdmissionPolicyBinding},
    {admission, "MutatingAdmissionPolicyBinding", checkAdmissionPolicyBinding},
});

}  // namespace

void checkServerRules(const api::Server& server, Findings& findings, const Object* existing) {
  Checker check(server, findings, existing);
  const Object& object = findings.object();
  const auto* rules =
      std::ranges::find_if(kinds, [&](const KindRules& entry) { return object.is(entry.group, entry.kind); });
  const bool isKindOpen = hasVariable(object.apiVersion) || hasVariable(object.kind);
  if (rules == kinds.end()) return checkMetadata(check, isKindOpen ? formats::pathSegment : formats::subdomain);
  checkMetadata(check, object.kind == "Service" ? serviceNameFormat(check) : *rules->nameFormat);
  if (rules->check != nullptr) rules->check(check);
}

void checkDeferredPodRules(const api::Server& server, Findings& findings) {
  Checker check(server, findings);
  const Field spec = check.object()["spec"];
  checkPodSpec(check, spec["template"], PodOwner::statefulSet, spec["volumeClaimTemplates"]);
  check.text(spec["serviceName"], formats::dnsLabel);
}

}  // namespace preroll::validate
