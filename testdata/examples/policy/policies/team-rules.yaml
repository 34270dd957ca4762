apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: team-rules}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE, UPDATE]}
  validations:
    - expression: object.spec.replicas >= 2
      messageExpression: "'run at least 2 replicas, not ' + string(object.spec.replicas)"
    - expression: object.metadata.?labels.team.hasValue()
      message: say who owns this, in the label "team"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: team-rules}
spec: {policyName: team-rules, validationActions: [Deny]}
