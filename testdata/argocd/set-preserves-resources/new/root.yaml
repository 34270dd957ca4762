apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: a
  namespace: argocd
spec:
  generators:
    - list:
        elements:
          - app: web
  syncPolicy:
    preserveResourcesOnDeletion: true
  template:
    metadata:
      name: '{{app}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop/platform.git
        targetRevision: main
        path: '{{app}}'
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
  generators:
    - list:
        elements:
          - app: mail
  template:
    metadata:
      name: '{{app}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop/platform.git
        targetRevision: main
        path: '{{app}}'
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
