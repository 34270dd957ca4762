---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk-1}
spec:
  csi: {driver: disk.example.com, volumeHandle: private, volumeAttributes: {key: private}}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: files}, spec: {nfs: {server: private, path: /private}}}
