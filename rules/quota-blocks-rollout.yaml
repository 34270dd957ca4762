id: quota-blocks-rollout
severity: warning
summary: A ResourceQuota has no room for the extra pod that a rollout needs.
why: >
  When maxUnavailable comes to 0, a new pod is created before any old one goes, and the quota refuses it. The sum counts
  the target's Deployments, StatefulSets and ReplicaSets in the namespace, and the rest of what the cluster reports as used.
fix: >
  Leave room in the quota for one more pod, or set maxUnavailable to 1.
fires:
  manifest: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team}
    spec:
      hard: {requests.cpu: 1200m}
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
              resources: {requests: {cpu: 500m}}
silent:
  manifest: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team}
    spec:
      hard: {requests.cpu: 1500m}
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
              resources: {requests: {cpu: 500m}}
