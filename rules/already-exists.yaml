id: already-exists
severity: error
summary: The applier tries to create an object that is already there.
why: >
  Helm 3 creates a hook without looking, so it fails if the delete policy has left the last one in the cluster. It
  also fails at the second definition of a new object. Flux cannot build manifests that define an object twice.
fix: >
  Add before-hook-creation to the hook's delete policy, or remove one of the two definitions.
fires:
  args: [--applier, helm3]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, annotations: {helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-delete-policy: hook-failed}}
    data: {level: info}
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, annotations: {helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-delete-policy: hook-failed}}
    data: {level: debug}
silent:
  args: [--applier, helm3]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, annotations: {helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-delete-policy: hook-failed}}
    data: {level: info}
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, annotations: {helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-delete-policy: before-hook-creation}}
    data: {level: debug}
