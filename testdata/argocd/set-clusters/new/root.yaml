apiVersion: v1
kind: Secret
metadata:
  name: local
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: prod
  annotations:
    tag: 1.1.0
stringData:
  name: local
  server: https://kubernetes.default.svc
  config: '{}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: prod
  namespace: argocd
spec:
  goTemplate: true
  generators:
    - clusters:
        selector:
          matchLabels:
            env: prod
        values:
          tag: '{{ .metadata.annotations.tag }}'
  template:
    metadata:
      name: '{{ .name }}-prod'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop/platform.git
        targetRevision: main
        path: chart
        helm:
          parameters:
            - name: tag
              value: '{{ .values.tag }}'
      destination:
        server: https://kubernetes.default.svc
        namespace: default
      syncPolicy:
        automated:
          prune: true
        retry:
          limit: 0
        syncOptions:
          - CreateNamespace=true
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: test
  namespace: argocd
spec:
  goTemplate: true
  generators:
    - clusters:
        selector:
          matchLabels:
            env: test
        values:
          tag: '{{ .metadata.annotations.tag }}'
  template:
    metadata:
      name: '{{ .name }}-test'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop/platform.git
        targetRevision: main
        path: chart
        helm:
          parameters:
            - name: tag
              value: '{{ .values.tag }}'
      destination:
        server: https://kubernetes.default.svc
        namespace: default
      syncPolicy:
        automated:
          prune: true
        retry:
          limit: 0
        syncOptions:
          - CreateNamespace=true
