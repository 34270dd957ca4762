- case: ReadWriteOnce depends on placement
  old: {"web:1.4": "web:1.3"}
  says: with 1 replica, maxUnavailable 25% rounds to 0
  outcome: complete
- case: ReadWriteOncePod is certain
  edit: {ReadWriteOnce: ReadWriteOncePod}
  old: {"web:1.4": "web:1.3"}
  says: never finishes
  outcome: stalled
- case: the plan stalls even if the warning is ignored
  edit: {ReadWriteOnce: ReadWriteOncePod, "{name: web}": "{name: web, annotations: {preroll/ignore: exclusive-volume}}"}
  old: {"web:1.4": "web:1.3"}
  outcome: stalled
- case: a host port forces another node
  edit: {"image: web:1.4": "image: web:1.4\n          ports: [{containerPort: 80, hostPort: 80}]"}
  old: {"web:1.4": "web:1.3"}
  says: never finishes
  outcome: stalled
- case: the old pods that stay hold the volume
  edit: {"replicas: 1": "replicas: 4"}
  says: 3 of 4 pods must stay available
- case: the old pod goes first
  edit: {"replicas: 1": "strategy: {rollingUpdate: {maxUnavailable: 1}}"}
- case: the volume can be shared
  edit: {ReadWriteOnce: "ReadWriteOnce, ReadWriteMany"}
- case: the old pod has another claim
  old: {"claimName: data": "claimName: other"}
  outcome: complete
- case: both pods are on one node
  edit: {"      volumes:": "      nodeName: a\n      volumes:"}
- case: there is one node
  old: {"web:1.4": "web:1.3"}
  args: [--nodes=1]
- case: the claim is defined elsewhere
  edit: {"{name: data}": "{name: other}"}
- case: no replicas
  edit: {"replicas: 1": "replicas: 0"}
- case: a volume that is never attached
  edit: {"  accessModes:": "  volumeName: files\n  accessModes:"}
  add: "{apiVersion: v1, kind: PersistentVolume, metadata: {name: files}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], nfs: {server: files, path: /}}}"
- case: a driver that says that it attaches nothing
  edit: {"  accessModes:": "  volumeName: files\n  accessModes:"}
  add: |
    {apiVersion: v1, kind: PersistentVolume, metadata: {name: files}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: {driver: a.example.com, volumeHandle: a}}}
    ---
    {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: a.example.com}, spec: {attachRequired: false}}
- case: a class that is named like a file share
  edit: {"  accessModes:": "  storageClassName: nfs-client\n  accessModes:"}
