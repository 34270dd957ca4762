id: pods-refused
severity: warning
summary: The server accepts the workload, and then refuses its pods.
why: >
  Admission judges a pod only when the controller creates it, so the apply and its dry run both pass. The rollout then
  stalls, and with Recreate no pod is left. The message quotes the server's reason: Pod Security, a LimitRange, a quota,
  a policy, or a missing ServiceAccount or class.
fix: >
  Change the pod template as the reason says.
fires:
  manifest: |
    apiVersion: v1
    kind: LimitRange
    metadata: {name: bounds, namespace: shop}
    spec:
      limits: [{type: Container, max: {memory: 512Mi}}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1.4", resources: {limits: {memory: 1Gi}}}]
silent:
  manifest: |
    apiVersion: v1
    kind: LimitRange
    metadata: {name: bounds, namespace: shop}
    spec:
      limits: [{type: Container, max: {memory: 512Mi}}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1.4", resources: {limits: {memory: 256Mi}}}]
