#pragma once

#include "api/definitions.h"

// The kinds that admission and the scheduler read.
namespace preroll::api::kinds {

inline constexpr std::string_view admissionGroup = "admissionregistration.k8s.io";

inline constexpr GroupKind namespaces{"", "Namespace"};
inline constexpr GroupKind serviceAccounts{"", "ServiceAccount"};
inline constexpr GroupKind limitRanges{"", "LimitRange"};
inline constexpr GroupKind quotas{"", "ResourceQuota"};
inline constexpr GroupKind pods{"", "Pod"};
inline constexpr GroupKind nodes{"", "Node"};
inline constexpr GroupKind claims{"", "PersistentVolumeClaim"};
inline constexpr GroupKind volumes{"", "PersistentVolume"};
inline constexpr GroupKind csiDrivers{"storage.k8s.io", "CSIDriver"};
inline constexpr GroupKind priorityClasses{"scheduling.k8s.io", "PriorityClass"};
inline constexpr GroupKind runtimeClasses{"node.k8s.io", "RuntimeClass"};
inline constexpr GroupKind definitions{"apiextensions.k8s.io", "CustomResourceDefinition"};
inline constexpr GroupKind policies{admissionGroup, "ValidatingAdmissionPolicy"};
inline constexpr GroupKind bindings{admissionGroup, "ValidatingAdmissionPolicyBinding"};
inline constexpr GroupKind mutatingWebhooks{admissionGroup, "MutatingWebhookConfiguration"};
inline constexpr GroupKind mutatingPolicies{admissionGroup, "MutatingAdmissionPolicy"};
inline constexpr GroupKind mutatingBindings{admissionGroup, "MutatingAdmissionPolicyBinding"};

}  // namespace preroll::api::kinds
