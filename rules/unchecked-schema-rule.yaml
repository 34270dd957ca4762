id: unchecked-schema-rule
severity: note
summary: Part of a custom resource's schema was not applied.
why: >
  A CEL rule depends on something that only the cluster knows, such as a variable or the object's status. Or the schema
  refers to another file, or branches without end. The cluster may still refuse the object. The note is given once for
  each kind and cause.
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
              properties:
                tier:
                  type: string
                  x-kubernetes-validations: [{rule: "self.startsWith('ssd')", message: only SSD tiers are offered}]
    ---
    apiVersion: example.com/v1
    kind: Cache
    metadata: {name: web}
    tier: ${TIER}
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
              properties:
                tier:
                  type: string
                  x-kubernetes-validations: [{rule: "self.startsWith('ssd')", message: only SSD tiers are offered}]
    ---
    apiVersion: example.com/v1
    kind: Cache
    metadata: {name: web}
    tier: ssd-fast
