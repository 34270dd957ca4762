id: overlapping-selectors
severity: warning
summary: A workload's selector also selects the pods of another workload.
why: >
  The controllers tell their pods apart by owner, but all that goes by selector does not. An autoscaler averages over
  both sets, and stops if each has one; kubectl logs and exec may pick the wrong pod; and a pod or ReplicaSet that loses
  its owner can be adopted by either. DaemonSets that each choose their nodes are not reported.
fix: >
  Give each workload a label of its own in both selector and template. A selector cannot change, so a running workload
  has to be recreated.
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
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: canary}
    spec:
      selector: {matchLabels: {app: web, track: canary}}
      template:
        metadata: {labels: {app: web, track: canary}}
        spec:
          containers:
            - name: web
              image: web:1.4
silent:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web, track: stable}}
      template:
        metadata: {labels: {app: web, track: stable}}
        spec:
          containers:
            - name: web
              image: web:1.4
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: canary}
    spec:
      selector: {matchLabels: {app: web, track: canary}}
      template:
        metadata: {labels: {app: web, track: canary}}
        spec:
          containers:
            - name: web
              image: web:1.4
