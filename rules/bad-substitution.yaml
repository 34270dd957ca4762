id: bad-substitution
severity: error
summary: Flux cannot fill in the variables of an object.
why: >
  A Kustomization with postBuild reads every ${ in its objects as a variable, also in scripts and dashboards. If it
  cannot read one, or the result is no YAML, it applies none of its objects.
fix: >
  Write $${ to keep the text, or annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled.
fires:
  file: apps/dashboard.yaml
  beside: &root
    cluster/apps.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: apps, namespace: flux-system}
      spec:
        path: ./apps
        sourceRef: {kind: GitRepository, name: flux-system}
        postBuild: {substitute: {REGION: north}}
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: dashboard, namespace: shop}
    data: {title: "${__field.name}"}
silent:
  file: apps/dashboard.yaml
  beside: *root
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: dashboard, namespace: shop}
    data: {title: "$${__field.name}"}
