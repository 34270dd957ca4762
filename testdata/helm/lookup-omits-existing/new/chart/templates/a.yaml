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
{{ if not (lookup "v1" "Secret" .Release.Namespace "s") }}
---
apiVersion: v1
kind: Secret
metadata: {name: s }
stringData: {a: b}
{{ end }}