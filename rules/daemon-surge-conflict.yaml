id: daemon-surge-conflict
severity: warning
summary: A DaemonSet surges, but its old and new pods cannot share a node.
why: >
  With maxSurge, the new pod must be available on a node before the old one leaves it. If both need the same host port,
  or anti-affinity keeps them apart, the new pod stays Pending on every node that is tried.
fix: >
  Replace pods in place, with maxSurge 0 and maxUnavailable 1.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: web}
    spec:
      updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              ports: [{containerPort: 8080, hostPort: 80}]
silent:
  manifest: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              ports: [{containerPort: 8080, hostPort: 80}]
