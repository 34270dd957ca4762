id: unchecked-admission
severity: note
summary: Admission depends on something that is not known offline.
why: >
  A policy reads the user, the authorizer, a variable without a value, or a namespace or parameter that is not in the
  input. Or a quota may be full, or part of the cluster could not be read. The cluster may still refuse the object. The
  note is given once for each cause.
fix: >
  Give the missing objects with `--cluster`, or run `kubectl apply --dry-run=server` where that matters.
fires:
  manifest: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: levels}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
      validations: [{expression: "object.data.level != 'debug' || request.userInfo.username == 'admin'", message: no debug logs}]
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: levels}
    spec: {policyName: levels, validationActions: [Deny]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: debug}
silent:
  manifest: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: levels}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
      validations: [{expression: "object.data.level != 'debug' || request.userInfo.username == 'admin'", message: no debug logs}]
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: levels}
    spec: {policyName: levels, validationActions: [Deny]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
