id: rollout-downtime
severity: warning
summary: A rollout leaves no pod available.
why: >
  Recreate, a StatefulSet of one replica, and a maxUnavailable that covers every replica all stop the last old pod
  before a new one is ready. So do a maxSurge and a maxUnavailable that both come to 0 on one replica. A planned rollout
  is always reported. Otherwise the workload must hold no volume or host port that forces the choice, and either be
  alone behind a Service or owe its downtime to rounding. One replica in a StatefulSet or under Recreate is meant to run
  alone, so only its planned rollouts are reported.
fix: >
  Let the rollout surge, or run more replicas. If the downtime is accepted, ignore the rule for that workload.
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
      replicas: 3
      strategy: {type: Recreate}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              readinessProbe: {tcpSocket: {port: 8080}}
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
      replicas: 3
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              readinessProbe: {tcpSocket: {port: 8080}}
