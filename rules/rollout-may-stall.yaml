id: rollout-may-stall
severity: warning
summary: Whether the change completes depends on where pods land, or on room that may be freed.
why: >
  Some choices of the scheduler, or of the ReplicaSet that removes old pods, leave a later pod without a node. The
  finding names the fewest choices that do. It is also given for a stall that preemption, a node autoscaler or the end
  of a Job could resolve.
fix: >
  Make the edit that the finding names, with which the model completes whatever is chosen.
fires:
  from: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status:
      allocatable: {cpu: "1"}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-2, labels: {disk: ssd}}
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
      allocatable: {cpu: "1"}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-2, labels: {disk: ssd}}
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
          nodeSelector: {disk: ssd}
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
      allocatable: {cpu: "1"}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-2, labels: {disk: ssd}}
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
      allocatable: {cpu: "1"}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-2, labels: {disk: ssd}}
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
          nodeSelector: {disk: ssd}
          containers:
            - name: web
              image: web:1.4
              resources: {requests: {cpu: 1}}
