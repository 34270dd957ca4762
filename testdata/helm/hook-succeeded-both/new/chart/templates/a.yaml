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
          image: "app:2"
---
apiVersion: batch/v1
kind: Job
metadata: { name: m, annotations: { helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-delete-policy: "hook-succeeded" } }
spec: {  template: {spec: {  restartPolicy: Never, containers: [{name: a, image: "app:2"}]}}}
