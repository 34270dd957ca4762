id: applied-too-late
severity: error
summary: An object needs another that the same change makes only later.
why: >
  The applier waits for a hook, and a hook's pod does not start without its ServiceAccount, ConfigMaps, Secrets and
  claims. Helm also needs the cluster to serve every kind in a release before it applies any object of it. Without an
  old side this is a warning, because only a first install is known to fail. The server also refuses an object whose
  Namespace is not there yet, and a pod whose ServiceAccount, PriorityClass or RuntimeClass is not. That is a warning
  unless the cluster is known to lack it.
fix: >
  Make what the hook needs a hook of lower weight, or add it in an earlier change. Put a CRD in the chart's crds/, or
  apply it first. For kubectl, put what is needed earlier in the files.
fires:
  args: [--applier, helm4]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
  manifest: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, annotations: {helm.sh/hook: pre-upgrade}}
    spec:
      template:
        spec:
          serviceAccountName: migrate
          restartPolicy: Never
          containers: [{name: migrate, image: "app:1.5"}]
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: migrate}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
silent:
  args: [--applier, helm4]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
  manifest: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, annotations: {helm.sh/hook: post-upgrade}}
    spec:
      template:
        spec:
          serviceAccountName: migrate
          restartPolicy: Never
          containers: [{name: migrate, image: "app:1.5"}]
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: migrate}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
