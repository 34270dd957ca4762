apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - mail.yaml
images:
  - name: registry.example.com/mail
    newTag: 1.2.0
