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
apiVersion: batch/v1
kind: Job
metadata: { name: m, annotations: { helm.sh/hook: "post-upgrade" } }
spec: {  template: {spec: { serviceAccountName: z, restartPolicy: Never, containers: [{name: a, image: "app:1"}]}}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: z }
