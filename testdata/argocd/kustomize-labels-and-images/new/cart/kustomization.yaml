apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - cart.yaml
images:
  - name: registry.example.com/cart
    newTag: 1.2.0
