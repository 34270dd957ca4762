id: deletes-data
severity: warning
summary: The applier deletes an object that holds data.
why: >
  Helm, Flux and Argo CD delete what leaves the manifests, and an object that is forced is deleted before it is made anew. A
  claim takes its volume along unless the volume's reclaim policy is Retain. A Namespace takes everything in it, and a
  CRD every object of its kind.
fix: >
  To keep the object, first apply a change that only marks it, with helm.sh/resource-policy: keep, Flux's prune:
  disabled, or Argo CD's Prune=false and Delete=false. The applier reads the mark from the object in the cluster.
fires:
  args: [--applier, helm4]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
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
    metadata: {name: settings}
    data: {level: info}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, annotations: {helm.sh/resource-policy: keep}}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
