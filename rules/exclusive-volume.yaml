id: exclusive-volume
severity: warning
summary: A rolling update needs a volume that the old pod still holds.
why: >
  The old pod stays until the new one is available, and the new one cannot start without the volume. With
  ReadWriteOncePod, or when the two pods must be on different nodes, the rollout never finishes. With ReadWriteOnce it
  stalls whenever the new pod is placed on another node. Pods that are tied to one node are not reported. Nor is a
  volume that is never attached, such as NFS, or a storage class that is named like a file share or a node's own disk.
fix: >
  With one replica, use the Recreate strategy. With more, use a StatefulSet with a claim for each pod, or a
  ReadWriteMany volume.
fires:
  manifest: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
          containers:
            - name: web
              image: web:1.4
silent:
  manifest: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
      strategy: {type: Recreate}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
          containers:
            - name: web
              image: web:1.4
