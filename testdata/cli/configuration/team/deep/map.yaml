apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data:
  y: "1"
  a: b
  a: c
