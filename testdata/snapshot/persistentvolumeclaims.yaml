---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-db-0, namespace: shop, annotations: {note: private}}
spec: {accessModes: [ReadWriteOnce], storageClassName: disk, volumeName: disk-1, resources: {requests: {storage: 1Gi}}}
