id: unknown-value
severity: note
summary: A target of Flux or Argo CD takes a value that is not in the manifests.
why: >
  The value is encrypted, is made in the cluster, or is given nowhere. What depends on it was not checked. A chart that
  lacks some of its values is still rendered, and its errors are warnings.
fix: Give a variable with --var NAME=VALUE, or the ConfigMap or Secret with --cluster.
fires:
  file: apps/settings.yaml
  beside: &root
    cluster/apps.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: apps, namespace: flux-system}
      spec:
        path: ./apps
        sourceRef: {kind: GitRepository, name: flux-system}
        postBuild: {substituteFrom: [{kind: Secret, name: cluster}]}
  manifest: &settings |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {host: "shop.${DOMAIN}"}
silent:
  args: [--var, DOMAIN=example.com]
  file: apps/settings.yaml
  beside: *root
  manifest: *settings
