id: violates-pod-security
severity: error
summary: A pod breaks its namespace's Pod Security level.
why: >
  The namespace's `enforce` label, or `--pod-security`, names a level, and the server refuses a Pod that breaks it.
  Under the `warn` label this is a warning, for workloads too. A workload whose pods are refused gets `pods-refused`.
fix: >
  Set what the message names, or lower the level of the namespace.
fires:
  manifest: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: baseline}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: once, namespace: shop}
    spec:
      containers: [{name: main, image: "app:1.4", securityContext: {privileged: true}}]
silent:
  manifest: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: baseline}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: once, namespace: shop}
    spec:
      containers: [{name: main, image: "app:1.4", securityContext: {privileged: false}}]
