id: ignored-change
severity: warning
summary: The applier will not apply this change.
why: >
  Helm applies a chart's crds/ at the first install and never again. Flux leaves an object alone that is marked ssa:
  Ignore or reconcile: disabled, and creates one that is marked ssa: IfNotPresent only once. A target may be
  suspended, or its chart may change without a new version. The manifests then say one thing and the cluster another.
  It is an error where Argo CD refuses to prune the last object of an Application.
fix: >
  Apply the object by hand before the change, or let the applier manage it.
fires:
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}}
    data: {level: info}
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}}
    data: {level: debug}
silent:
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, annotations: {kustomize.toolkit.fluxcd.io/ssa: Override}}
    data: {level: info}
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, annotations: {kustomize.toolkit.fluxcd.io/ssa: Override}}
    data: {level: debug}
