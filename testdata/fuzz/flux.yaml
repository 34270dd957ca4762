# A first input for fuzz_gitops, whose repository has these paths.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: platform, namespace: flux-system}
spec: {url: "https://git.example.com/shop/platform.git"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: vars, namespace: flux-system}
data: {TEAM: red, values: "tag: 3"}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: platform}
  path: ./apps/web
  prune: true
  targetNamespace: shop
  images: [{name: web, newTag: "2"}]
  patches: [{target: {name: web}, patch: "- {op: add, path: /spec/replicas, value: 2}"}]
  postBuild: {substitute: {ZONE: a}, substituteFrom: [{kind: ConfigMap, name: vars}]}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: flux-system}
spec:
  chart:
    spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: platform}, valuesFiles: [charts/web/values.yaml]}
  values: {tag: 2}
  valuesFrom:
    - {kind: ConfigMap, name: vars, valuesKey: values}
    - {kind: ConfigMap, name: vars, valuesKey: TEAM, targetPath: "teams[0].name"}
  postRenderers: [{kustomize: {images: [{name: web, newTag: "3"}]}}]
  upgrade: {remediation: {retries: 2}}
