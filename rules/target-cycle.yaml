id: target-cycle
severity: warning
summary: Targets of Flux or Argo CD form a cycle.
why: >
  Kustomizations or HelmReleases that wait for each other through dependsOn are never applied. Targets that apply each
  other's definitions may prune each other. A target that applies only its own definition is usual, and gets no finding.
fix: Take one link out of the cycle that the finding names.
fires:
  manifest: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: shop, namespace: flux-system}
    spec:
      sourceRef: {kind: GitRepository, name: platform}
      dependsOn: [{name: database}]
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: database, namespace: flux-system}
    spec:
      sourceRef: {kind: GitRepository, name: platform}
      dependsOn: [{name: shop}]
silent:
  manifest: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: shop, namespace: flux-system}
    spec:
      sourceRef: {kind: GitRepository, name: platform}
      dependsOn: [{name: database}]
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: database, namespace: flux-system}
    spec:
      sourceRef: {kind: GitRepository, name: platform}
