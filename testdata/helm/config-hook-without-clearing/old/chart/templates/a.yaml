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
      containers:
        - name: a
          image: "app:1"
---
apiVersion: v1
kind: ConfigMap
metadata: {name: c, annotations: { helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-delete-policy: "hook-failed" } }
data: {a: "1"}
