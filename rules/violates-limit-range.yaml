id: violates-limit-range
severity: error
summary: A LimitRange refuses a Pod or a claim.
why: >
  The server fills in a LimitRange's default requests and limits, and then holds the pod against its bounds and ratios.
  A default limit below the container's own request is refused too.
fix: >
  Bring the resources within the bounds, or widen the LimitRange.
fires:
  manifest: |
    apiVersion: v1
    kind: LimitRange
    metadata: {name: bounds, namespace: shop}
    spec:
      limits: [{type: Container, max: {memory: 512Mi}}]
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: once, namespace: shop}
    spec:
      containers: [{name: main, image: "app:1.4", resources: {limits: {memory: 1Gi}}}]
silent:
  manifest: |
    apiVersion: v1
    kind: LimitRange
    metadata: {name: bounds, namespace: shop}
    spec:
      limits: [{type: Container, max: {memory: 512Mi}}]
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: once, namespace: shop}
    spec:
      containers: [{name: main, image: "app:1.4", resources: {limits: {memory: 256Mi}}}]
