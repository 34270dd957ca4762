---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  uid: private
  resourceVersion: "7"
  labels: {pod-security.kubernetes.io/enforce: baseline}
  annotations: {kubectl.kubernetes.io/last-applied-configuration: private, team: shop}
status: {phase: Active}
---
{apiVersion: v1, kind: Namespace, metadata: {name: default}}
