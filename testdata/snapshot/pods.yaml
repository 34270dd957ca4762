---
apiVersion: v1
kind: Pod
metadata:
  name: db-0
  namespace: shop
  labels: {app: db}
  annotations: {note: private}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: private, controller: true}]
spec:
  nodeName: node-1
  containers:
    - name: db
      image: private
      args: [private]
      env: [{name: PASSWORD, value: private}]
      ports: [{containerPort: 80, protocol: TCP}, {containerPort: 5432, hostPort: 5432, protocol: TCP}]
      resources: {requests: {cpu: 500m}}
  volumes: [{name: keys, secret: {secretName: private}}, {name: data, persistentVolumeClaim: {claimName: data-db-0}}]
status: {phase: Running, podIP: private}
---
{apiVersion: v1, kind: Pod, metadata: {name: private, namespace: shop}, status: {phase: Succeeded}}
---
{apiVersion: v1, kind: Pod, metadata: {name: private-too, namespace: shop, deletionTimestamp: "2026-01-01T00:00:00Z"}}
