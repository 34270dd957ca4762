id: no-schema
severity: note
summary: A custom resource has no schema, so only its metadata was checked.
why: >
  Its fields may be wrong in ways that the cluster would refuse. The note is given once for each kind.
fix: >
  Add the CRD to the input, or pass --schema with CRD files, the cluster's OpenAPI document or a folder of JSON
  Schemas.
fires:
  manifest: |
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
