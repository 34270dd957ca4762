id: uncountable-budget
severity: warning
summary: A disruption budget needs a count of replicas that a Job or a DaemonSet does not have.
why: >
  For maxUnavailable, or a percentage, the controller adds up the replicas of each selected pod's owner. One pod of a
  Job or a DaemonSet, even a finished one, makes that fail, and the budget then allows no eviction. A Job that is
  deleted within an hour, or as a hook, is not reported.
fix: >
  Give the Job's pods labels that the budget does not select, or give minAvailable as a number.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate}
    spec:
      template:
        metadata: {labels: {app: web, task: migrate}}
        spec: {restartPolicy: Never, containers: [{name: migrate, image: "web:1.4"}]}
silent:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate}
    spec:
      template:
        metadata: {labels: {task: migrate}}
        spec: {restartPolicy: Never, containers: [{name: migrate, image: "web:1.4"}]}
