apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: a
  namespace: argocd
spec:
  goTemplate: true
  generators:
    - git:
        repoURL: https://git.example.com/shop/platform.git
        revision: main
        files:
          - path: shops/*.json
  template:
    metadata:
      name: '{{ .shop.name }}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop/platform.git
        targetRevision: main
        path: chart
        helm:
          values: |
            tag: {{ .shop.tag }}
            replicas: {{ .shop.replicas | default 1 }}
            env:
              big: "{{ .shop.big }}"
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
