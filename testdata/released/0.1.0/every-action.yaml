# A scenario with every setting and every step of 0.1.0.
nodes: 7
brokenImages: [app:broken]
steps:
  - apply: ../../examples/web-v1.yaml
  - ready: all
  - setImage: web=app:broken
  - ready: 1
  - wait: 11m
  - undo
  - pause
  - scale: 5
  - resume
  - restart
  - ready: all
  - undo: 3
  - ready: all
  - deletePod: {revision: 5}
  - breakPod: {revision: 5}
  - orphanPod: {revision: 5}
  - adoptPod
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web, namespace: shop, annotations: {kubernetes.io/change-cause: last}}
      spec:
        replicas: 2
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: web, image: "app:2"}]}
  - ready: all
