id: too-few-nodes
severity: warning
summary: Only one pod fits a node, and the rollout needs a node more than there may be.
why: >
  A host port, host networking with a declared port, or required anti-affinity allows one pod a node. When
  maxUnavailable comes to 0, as the default does below 4 replicas, the new pod needs a free node before any old one
  goes. The nodes of --cluster or --live, or their number given with --nodes, settle whether there is one.
fix: >
  Set maxUnavailable to 1. For anti-affinity, matchLabelKeys with pod-template-hash also lets an old and a new pod share
  a node.
fires:
  manifest: |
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
              ports: [{containerPort: 8080, hostPort: 80}]
silent:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      strategy: {rollingUpdate: {maxUnavailable: 1}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              ports: [{containerPort: 8080, hostPort: 80}]
