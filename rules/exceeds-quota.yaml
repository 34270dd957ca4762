id: exceeds-quota
severity: error
summary: A ResourceQuota refuses the object.
why: >
  The object takes a count or an amount past the quota, with what is known to be in use. Or it is a Pod that lacks a
  request or a limit which the quota tracks. For the pods of a workload see `quota-blocks-rollout` and `pods-refused`.
fix: >
  Ask for less, free what is in use, or raise the quota.
fires:
  manifest: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team, namespace: shop}
    spec:
      hard: {requests.storage: 10Gi}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, namespace: shop}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
silent:
  manifest: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team, namespace: shop}
    spec:
      hard: {requests.storage: 10Gi}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, namespace: shop}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
