#pragma once

#include "validate/server/checker.h"

/// The rules of each kind, beyond its metadata.
namespace preroll::validate::server {

void checkDeployment(Checker& check);
void checkStatefulSet(Checker& check);
void checkDaemonSet(Checker& check);
void checkReplicaSet(Checker& check);
void checkReplicationController(Checker& check);
void checkControllerRevision(Checker& check);
void checkDisruptionBudget(Checker& check);

void checkBarePod(Checker& check);
void checkPodTemplate(Checker& check);

void checkJob(Checker& check);
void checkCronJob(Checker& check);

void checkAutoscaler(Checker& check);

void checkService(Checker& check);
/// The rule for a Service's name, which a feature gate relaxes.
const Format& serviceNameFormat(const Checker& check);
void checkEndpoints(Checker& check);
void checkEndpointSlice(Checker& check);

void checkIngress(Checker& check);
void checkIngressClass(Checker& check);
void checkNetworkPolicy(Checker& check);
void checkServiceCidr(Checker& check);
void checkIpAddress(Checker& check);

void checkConfigMap(Checker& check);
void checkSecret(Checker& check);

void checkPersistentVolume(Checker& check);
void checkPersistentVolumeClaim(Checker& check);
void checkStorageClass(Checker& check);
void checkVolumeAttributesClass(Checker& check);
void checkVolumeAttachment(Checker& check);
void checkCsiDriver(Checker& check);
void checkCsiStorageCapacity(Checker& check);

void checkResourceQuota(Checker& check);
void checkLimitRange(Checker& check);

void checkRole(Checker& check);
void checkRoleBinding(Checker& check);

void checkNamespace(Checker& check);
void checkNode(Checker& check);
void checkPriorityClass(Checker& check);
void checkRuntimeClass(Checker& check);
void checkLease(Checker& check);
void checkApiService(Checker& check);

/// Also its template.
void checkResourceClaim(Checker& check);
void checkDeviceClass(Checker& check);

void checkFlowSchema(Checker& check);
void checkPriorityLevel(Checker& check);

void checkWebhookConfiguration(Checker& check);
void checkAdmissionPolicy(Checker& check);
void checkAdmissionPolicyBinding(Checker& check);

}  // namespace preroll::validate::server
