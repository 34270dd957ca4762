---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: {{ (lookup "apps/v1" "Deployment" .Release.Namespace "web").spec.replicas | default 1 }}
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: a
          image: "app:1"
