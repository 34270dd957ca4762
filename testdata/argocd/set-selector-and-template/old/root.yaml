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
            tag: 1.0.0
          - app: cart
            tag: 1.0.0
    - list:
        elements:
          - app: mail
            tag: 1.0.0
  template:
    metadata:
      name: '{{app}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop/platform.git
        targetRevision: main
        path: chart
        helm:
          parameters:
            - name: tag
              value: '{{tag}}'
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
