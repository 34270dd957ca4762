id: selector-mismatch
severity: error
summary: A workload's selector does not match its own pod template.
why: >
  The controller would never recognise the pods that it creates, so the server refuses the workload.
fix: >
  Change the template's labels to fit. The selector of a workload that already exists cannot be changed.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: shop}}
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
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1.4"}]
