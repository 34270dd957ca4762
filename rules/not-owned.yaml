id: not-owned
severity: error
summary: Helm refuses to take over an object that its release does not own.
why: >
  An object that is new to a release must not exist, unless it carries that release's label and annotations. One that
  kubectl, another release, a hook or a chart's crds/ made does not.
fix: >
  Label the existing object app.kubernetes.io/managed-by=Helm and annotate it with meta.helm.sh/release-name and
  meta.helm.sh/release-namespace, or pass --take-ownership to helm.
fires:
  args: [--applier, helm4]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      uid: "1"
      resourceVersion: "1"
    data: {level: info}
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
silent:
  args: [--applier, helm4]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      uid: "1"
      resourceVersion: "1"
      labels: {app.kubernetes.io/managed-by: Helm}
      annotations: {meta.helm.sh/release-name: shop, meta.helm.sh/release-namespace: default}
    data: {level: info}
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
