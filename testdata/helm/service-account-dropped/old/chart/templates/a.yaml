---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      serviceAccountName: s
      containers:
        - name: a
          image: "app:1"
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: s }
