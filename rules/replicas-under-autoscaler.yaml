id: replicas-under-autoscaler
severity: warning
summary: A workload sets replicas although an autoscaler manages them.
why: >
  Each apply puts the written count back, removing or adding pods until the autoscaler reacts. A server-side apply fails
  with a conflict instead, unless it is forced. HorizontalPodAutoscalers and KEDA ScaledObjects count as autoscalers.
fix: >
  Leave replicas out. If the workload is running, first remove the field with kubectl apply edit-last-applied, or the
  apply scales to 1.
fires:
  manifest: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      minReplicas: 4
      maxReplicas: 9
    ---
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
silent:
  manifest: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      minReplicas: 4
      maxReplicas: 9
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
