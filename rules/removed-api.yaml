id: removed-api
severity: error
summary: That apiVersion was removed from Kubernetes.
why: >
  Objects that exist were converted when the cluster was upgraded, but a manifest in the old version no longer
  applies.
fix: >
  Use the version that the finding names. Some fields moved or became required with it.
fires:
  manifest: |
    apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec:
      maxUnavailable: 1
      selector: {matchLabels: {app: web}}
silent:
  manifest: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec:
      maxUnavailable: 1
      selector: {matchLabels: {app: web}}
