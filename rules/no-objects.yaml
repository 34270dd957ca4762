id: no-objects
severity: error
summary: The input holds no Kubernetes object.
why: >
  kubectl apply fails on it. In a pipeline it usually means a wrong path or a renderer that printed nothing, and a
  pass would hide that.
fix: >
  Correct the path, or pass --allow-empty.
fires:
  manifest: |
    # nothing was rendered
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
