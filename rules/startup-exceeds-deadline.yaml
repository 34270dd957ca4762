id: startup-exceeds-deadline
severity: warning
summary: A pod cannot become ready within the progress deadline.
why: >
  A probe's initial delay, or the time given with --startup, outlasts progressDeadlineSeconds, which is 600 by default.
  The controller carries on, but it reports ProgressDeadlineExceeded first, and whatever waits for the rollout takes it
  as failed.
fix: >
  Raise progressDeadlineSeconds, or probe from the start with a startupProbe that has a high failureThreshold.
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
              readinessProbe: {tcpSocket: {port: 8080}, initialDelaySeconds: 900}
silent:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      progressDeadlineSeconds: 1200
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              readinessProbe: {tcpSocket: {port: 8080}, initialDelaySeconds: 900}
