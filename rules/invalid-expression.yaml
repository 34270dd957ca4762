id: invalid-expression
severity: error
summary: A CEL expression does not compile.
why: >
  The server refuses a CRD, a policy or a webhook whose expression does not parse, or names a variable or a function
  that it does not have. A new expression may use only the libraries of the Kubernetes version before. For a policy that
  `--cluster` gives this is a warning, and the expression is not enforced.
fix: >
  Mend the expression at the column that the message gives.
fires:
  manifest: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: levels}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
      validations: [{expression: "object.data.level = 'info'", message: no debug logs}]
silent:
  manifest: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: levels}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
      validations: [{expression: "object.data.level != 'debug'", message: no debug logs}]
