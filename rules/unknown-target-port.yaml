id: unknown-target-port
severity: warning
summary: A Service targets a port name that none of its pods has.
why: >
  Pods without a port of that name are left out of the endpoints for it, so connections to that port of the Service fail
  while every pod looks healthy. Headless Services, and pods that ask for an injected sidecar, are not reported.
fix: >
  Give the port that name in the container's ports, or target its number.
fires:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web}
      ports: [{port: 80, targetPort: web}]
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
              ports: [{name: http, containerPort: 8080}]
              readinessProbe: {httpGet: {port: http}}
silent:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web}
      ports: [{port: 80, targetPort: http}]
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
              ports: [{name: http, containerPort: 8080}]
              readinessProbe: {httpGet: {port: http}}
