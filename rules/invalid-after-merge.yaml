id: invalid-after-merge
severity: error
summary: The manifest is valid by itself, but not once it is merged with what the cluster holds.
why: >
  An apply keeps fields that it does not own. Under server-side apply, a Deployment's defaulted rollingUpdate block
  stays when the type becomes Recreate, and the two may not stand together.
fix: >
  Make the change once with client-side apply, `kubectl patch` or `kubectl replace`.
fires:
  args: [--server-side]
  from: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1"}]
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      strategy: {type: Recreate}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1"}]
silent:
  args: [--server-side]
  from: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1"}]
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      strategy: {type: RollingUpdate}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1"}]
