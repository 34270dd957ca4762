id: unlinked-generated-name
severity: warning
summary: A reference keeps the plain name of a ConfigMap or Secret that kustomize has given a hash.
why: >
  kustomize writes the hashed name only into objects of the same namespace, and only into fields that it knows. Any
  other reference names nothing, or an old copy that no change reaches. This covers pod templates, those of custom
  resources too, and a HelmRelease's valuesFrom.
fix: >
  Give the generator the reader's namespace. For a custom resource, list the field in a nameReference under
  configurations.
fires:
  file: prod/kustomization.yaml
  beside: &base
    base/kustomization.yaml: "{namespace: shop, resources: [web.yaml]}"
    base/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - name: web
                image: web:1.4
                envFrom: [{configMapRef: {name: settings}}]
  manifest: |
    resources: [../base]
    configMapGenerator: [{name: settings, literals: [LEVEL=info]}]
silent:
  file: prod/kustomization.yaml
  beside: *base
  manifest: |
    resources: [../base]
    configMapGenerator: [{name: settings, namespace: shop, literals: [LEVEL=info]}]
