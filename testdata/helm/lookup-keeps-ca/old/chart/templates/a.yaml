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
      annotations: { c: "{{ include (print $.Template.BasePath "/s.yaml") . | sha256sum }}" }
    spec:
      containers:
        - name: a
          image: "app:1"
