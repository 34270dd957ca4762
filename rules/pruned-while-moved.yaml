id: pruned-while-moved
severity: warning
summary: An object moves between two targets, and the one that it leaves may delete it first.
why: >
  Flux and Argo CD work on each target by itself. If the old target prunes before the new one has taken the object over,
  the object is deleted and made anew, with its pods and its data. To rename a Kustomization, a HelmRelease or an
  Application moves all of its objects.
fix: >
  First merge a change that only turns pruning off for the old target, or that marks the objects to be kept. Then move
  them.
fires:
  args: [--base, HEAD]
  file: cluster/apps.yaml
  beside: &claim
    apps/claim.yaml: |
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data, namespace: shop}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  from: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: shop, namespace: flux-system}
    spec: {path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
  manifest: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: store, namespace: flux-system}
    spec: {path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
silent:
  args: [--base, HEAD]
  file: cluster/apps.yaml
  beside: *claim
  from: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: shop, namespace: flux-system}
    spec: {path: ./apps, prune: false, sourceRef: {kind: GitRepository, name: flux-system}}
  manifest: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: store, namespace: flux-system}
    spec: {path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
