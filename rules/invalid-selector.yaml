id: invalid-selector
severity: error
summary: A label selector is empty or malformed.
why: >
  A workload's selector must ask for at least one label. In and NotIn need values; Exists and DoesNotExist take none.
fix: >
  Name the pods' labels under matchLabels, or mend the expression.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1.4"}]
silent:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchExpressions: [{key: app, operator: Exists}]}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1.4"}]
