id: service-loses-pods
severity: warning
summary: A change of label or port takes the old or the new pods out of a Service.
why: >
  A Service changes at once, and pods change one by one. If the new Service fits only the new pods, it is empty until
  the first of them is ready. If it fits only the old ones, it empties as the rollout goes on.
fix: >
  Change in two steps, so that the Service fits both versions during the rollout. Target ports by name.
fires:
  from: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web, track: a}
      ports: [{port: 80, targetPort: 8080}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web, track: a}}
        spec:
          containers:
            - name: web
              image: web:1.4
              readinessProbe: {tcpSocket: {port: 8080}}
              ports: [{containerPort: 8080}]
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web, track: b}
      ports: [{port: 80, targetPort: 8080}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web, track: b}}
        spec:
          containers:
            - name: web
              image: web:1.4
              readinessProbe: {tcpSocket: {port: 8080}}
              ports: [{containerPort: 8080}]
silent:
  from: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web, track: a}
      ports: [{port: 80, targetPort: 8080}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web, track: a}}
        spec:
          containers:
            - name: web
              image: web:1.4
              readinessProbe: {tcpSocket: {port: 8080}}
              ports: [{containerPort: 8080}]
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
        metadata: {labels: {app: web, track: b}}
        spec:
          containers:
            - name: web
              image: web:1.4
              readinessProbe: {tcpSocket: {port: 8080}}
              ports: [{containerPort: 8080}]
