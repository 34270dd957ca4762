id: unapplied-file
severity: note
summary: A manifest has changed that no root of Flux or Argo CD reaches.
why: >
  The repository says what each cluster gets, and this file is no part of that. It is often a patch that is no longer
  used, or a new file that no kustomization lists yet. It was not checked, and the change reaches no cluster.
fix: List it in a kustomization that a root reaches. If something else applies it, declare it as a target.
fires:
  args: [--base, HEAD]
  file: drafts/settings.yaml
  beside: &root
    cluster/apps.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: apps, namespace: flux-system}
      spec: {path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
    apps/namespace.yaml: "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}"
  from: &old |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {level: info}
  manifest: &new |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {level: debug}
silent:
  args: [--base, HEAD]
  file: apps/settings.yaml
  beside: *root
  from: *old
  manifest: *new
