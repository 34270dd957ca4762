id: unchecked-schema-rule
severity: note
summary: Part of a custom resource's schema was not applied.
why: >
  preroll does not evaluate CEL rules, follow references into other files, or follow a schema that branches without
  end. The cluster may still refuse the object. The note is given once for each kind.
fix: >
  Run `kubectl apply --dry-run=server` where that matters.
fires:
  manifest: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: caches.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Cache, plural: caches}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties: {size: {type: integer}}
              x-kubernetes-validations: [{rule: self.size < 10}]
    ---
    apiVersion: example.com/v1
    kind: Cache
    metadata: {name: web}
    size: 3
silent:
  manifest: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: caches.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Cache, plural: caches}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties: {size: {type: integer}}
    ---
    apiVersion: example.com/v1
    kind: Cache
    metadata: {name: web}
    size: 3
