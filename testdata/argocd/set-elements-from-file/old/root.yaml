apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: a
  namespace: argocd
spec:
  goTemplate: true
  generators:
    - matrix:
        generators:
          - git:
              repoURL: https://git.example.com/shop/platform.git
              revision: main
              files:
                - path: releases.yaml
          - list:
              elements: []
              elementsYaml: '{{ .releases | toJson }}'
  templatePatch: |
    spec:
      source:
        helm:
          valuesObject:
            tag: {{ .tag }}
            {{- if .big }}
            replicas: 3
            {{- end }}
  template:
    metadata:
      name: '{{ .name }}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop/platform.git
        targetRevision: main
        path: chart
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
