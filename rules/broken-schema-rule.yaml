id: broken-schema-rule
severity: error
summary: A custom resource breaks a CEL rule of its CRD.
why: >
  The server evaluates each `x-kubernetes-validations` of the schema, after defaults, and refuses the object if one is
  false or fails. The message is the CRD's own. It is a warning where an update passes only because the value has not
  changed, or where a mutating webhook or policy may mend the object first.
fix: >
  Change the field as the message says. The help shows the rule.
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
    tier: disk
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
