apiVersion: v1
kind: ConfigMap
metadata:
  name: old
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
data:
  a: b
