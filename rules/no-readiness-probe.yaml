id: no-readiness-probe
severity: warning
summary: A workload behind a Service has no readiness probe.
why: >
  Without one, a pod counts as available the moment its containers start. It gets requests that it cannot answer yet,
  and the rollout goes on removing old pods, so maxUnavailable protects nothing. A startup probe or a readiness gate
  also holds a pod back, and is accepted. A Service that is only for monitoring does not count.
fix: >
  Add a readinessProbe that passes only once the container can serve.
fires:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web}
      ports: [{port: 80, targetPort: 8080}]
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
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web}
      ports: [{port: 80, targetPort: 8080}]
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
              readinessProbe: {tcpSocket: {port: 8080}}
