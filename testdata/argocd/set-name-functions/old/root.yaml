apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: a
  namespace: argocd
spec:
  goTemplate: true
  generators:
    - list:
        elements:
          - app: Web_Shop
            tag: 1.0.0
  template:
    metadata:
      name: '{{ normalize .app }}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop/platform.git
        targetRevision: main
        path: chart
        helm:
          parameters:
            - name: tag
              value: '{{ .tag }}'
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
  name: b
  namespace: argocd
spec:
  goTemplate: true
  generators:
    - list:
        elements:
          - app: feat/A long_branch name-that goes on
            tag: 1.0.0
  template:
    metadata:
      name: '{{ .app | slugify 23 }}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop/platform.git
        targetRevision: main
        path: chart
        helm:
          parameters:
            - name: tag
              value: '{{ .tag }}'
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
