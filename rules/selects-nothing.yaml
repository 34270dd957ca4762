id: selects-nothing
severity: warning
summary: A Service or PodDisruptionBudget selects no pods.
why: >
  Such a Service has no endpoints, and such a budget protects nothing. As pods often come from elsewhere, this is
  reported only beside a workload that it was probably meant for: one of the same name, or one with similar labels in
  the same folder, namespace and chart, which has no other and beside which no custom resource may make pods.
fix: >
  Make the selector match the labels of the pod template.
fires:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: website}
      ports: [{port: 80, targetPort: 8080}]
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
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              readinessProbe: {tcpSocket: {port: 8080}}
