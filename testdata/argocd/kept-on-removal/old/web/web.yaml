apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: registry.example.com/web:1.0.0
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: unpruned
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
data:
  a: b
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: undeleted
  annotations:
    argocd.argoproj.io/sync-options: Delete=false
data:
  a: b
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kept
  annotations:
    helm.sh/resource-policy: keep
data:
  a: b
