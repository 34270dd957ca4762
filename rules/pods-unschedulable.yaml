id: pods-unschedulable
severity: warning
summary: The change stalls, because the scheduler finds no node for a pod.
why: >
  The nodes come from --cluster or --live. The finding holds whichever nodes the scheduler picks, and gives its words
  for why each node fails. A stall that a host port, anti-affinity among the workload's own pods or a claim causes is
  reported as too-few-nodes, daemon-surge-conflict or exclusive-volume.
fix: >
  Make the edit that the finding names, with which the model completes. If it names none, ask for fewer or smaller pods,
  or let them onto more nodes.
fires:
  from: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status:
      allocatable: {cpu: "2"}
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
              image: web:1.3
              resources: {requests: {cpu: 1}}
  manifest: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status:
      allocatable: {cpu: "2"}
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
              resources: {requests: {cpu: 1}}
silent:
  from: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status:
      allocatable: {cpu: "2"}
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
              image: web:1.3
              resources: {requests: {cpu: 1}}
  manifest: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status:
      allocatable: {cpu: "2"}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      strategy: {rollingUpdate: {maxUnavailable: 1}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              resources: {requests: {cpu: 1}}
