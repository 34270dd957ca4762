apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - news.yaml
images:
  - name: registry.example.com/news
    newTag: 1.2.0
