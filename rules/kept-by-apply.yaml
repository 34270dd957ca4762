id: kept-by-apply
severity: warning
summary: A field that the manifest drops stays in force.
why: >
  The server keeps a Service headless when `clusterIP: None` goes, and restores a dropped serviceAccountName from the
  alias that it stored beside it. The cluster then differs from a new one built from the same files.
fix: >
  Name the default service account outright. Delete a headless Service and apply it again.
fires:
  from: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          serviceAccountName: admin
          containers: [{name: web, image: "web:1"}]
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1"}]
silent:
  from: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          serviceAccountName: admin
          containers: [{name: web, image: "web:1"}]
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          serviceAccountName: default
          containers: [{name: web, image: "web:1"}]
