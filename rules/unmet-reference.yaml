id: unmet-reference
severity: error
summary: The object names a Namespace, a ServiceAccount or a class that will not take it.
why: >
  The server refuses an object whose Namespace does not exist. It refuses a Pod whose ServiceAccount, PriorityClass or
  RuntimeClass does not exist, or that contradicts its class. An object counts as absent only if `--cluster` or `--live`
  lists others of its kind, and no manifest of the run has it.
fix: >
  Add the missing object or mend the name. If a snapshot is out of date, take a new one.
fires:
  manifest: |
    apiVersion: node.k8s.io/v1
    kind: RuntimeClass
    metadata: {name: sandbox}
    handler: sandbox
    scheduling: {nodeSelector: {pool: sandbox}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: once}
    spec:
      runtimeClassName: sandbox
      nodeSelector: {pool: general}
      containers: [{name: main, image: "app:1.4"}]
silent:
  manifest: |
    apiVersion: node.k8s.io/v1
    kind: RuntimeClass
    metadata: {name: sandbox}
    handler: sandbox
    scheduling: {nodeSelector: {pool: sandbox}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: once}
    spec:
      runtimeClassName: sandbox
      nodeSelector: {pool: sandbox}
      containers: [{name: main, image: "app:1.4"}]
