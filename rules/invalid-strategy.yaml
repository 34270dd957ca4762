id: invalid-strategy
severity: error
summary: A workload's update strategy cannot work.
why: >
  A rolling update needs room to move, by adding pods or by taking some away. Defaults count too, so a DaemonSet's
  maxSurge clashes with its maxUnavailable of 1.
fix: >
  Set maxSurge, maxUnavailable and the strategy's type as the finding says.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0}}
      selector: {matchLabels: {app: web}}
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
      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1.4"}]
