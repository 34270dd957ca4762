id: undecided-rollout
severity: note
summary: It could not be decided whether every pod finds a node.
why: >
  The nodes are too full for counting to show that there is always room, and the scheduler has too many choices to try
  them all. No order that was tried stalls. The gate --max-duration does not pass such a rollout.
fix: >
  Leave more room on the nodes, or let more old pods go first.
fires:
  from: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status:
      allocatable: {cpu: "30"}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-2}
    status:
      allocatable: {cpu: "30"}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3000
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.3
              resources: {requests: {cpu: 20m}}
  manifest: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status:
      allocatable: {cpu: "30"}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-2}
    status:
      allocatable: {cpu: "30"}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 5000
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              resources: {requests: {cpu: 10m}}
silent:
  from: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status:
      allocatable: {cpu: "30"}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-2}
    status:
      allocatable: {cpu: "30"}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 300
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.3
              resources: {requests: {cpu: 10m}}
  manifest: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status:
      allocatable: {cpu: "30"}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-2}
    status:
      allocatable: {cpu: "30"}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 300
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              resources: {requests: {cpu: 10m}}
