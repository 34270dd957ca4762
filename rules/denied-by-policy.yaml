id: denied-by-policy
severity: error
summary: A ValidatingAdmissionPolicy refuses the object.
why: >
  A policy matches the request, a validation is false or fails, and the binding says Deny. It is a warning if the
  binding says Warn, if the object is unchanged and so is not sent, or if a mutating webhook or policy may change the
  object first.
fix: >
  Change the object as the policy's message says, or leave it out of the policy's or the binding's match.
fires:
  manifest: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: levels}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
      validations: [{expression: "object.data.level != 'debug'", message: no debug logs}]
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
      validations: [{expression: "object.data.level != 'debug'", message: no debug logs}]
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
