id: budget-blocks-drain
severity: warning
summary: A PodDisruptionBudget never allows an eviction.
why: >
  If the budget asks for every replica, no node that runs one can be drained. Node upgrades and scale-downs wait, until
  someone steps in or the provider gives up and deletes the pod. Percentages round up, so 80% of 4 pods is all 4.
fix: >
  Use maxUnavailable 1, or run more replicas than the budget asks for.
fires:
  manifest: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec:
      minAvailable: 2
      selector: {matchLabels: {app: web}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
silent:
  manifest: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec:
      minAvailable: 2
      selector: {matchLabels: {app: web}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
