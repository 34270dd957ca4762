id: unknown-probe-port
severity: warning
summary: A probe names a port that its container does not have.
why: >
  The kubelet looks the name up in the ports of that container alone. A readiness or startup probe that it cannot run
  never passes, so the rollout stalls; a liveness probe that it cannot run checks nothing.
fix: >
  Give the port that name in the container's ports, or use its number in the probe.
fires:
  manifest: |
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
              ports: [{name: http, containerPort: 8080}]
              readinessProbe: {httpGet: {port: htp}}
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
          containers:
            - name: web
              image: web:1.4
              ports: [{name: http, containerPort: 8080}]
              readinessProbe: {httpGet: {port: http}}
