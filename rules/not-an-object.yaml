id: not-an-object
severity: error
summary: A document has no apiVersion or kind, or is not a map.
why: >
  kubectl needs both to know where to send the object. It takes a List of objects, but not a bare list or a List
  within a List.
fix: >
  Add the missing field, or remove the stray --- that cut an object in two.
fires:
  manifest: |
    apiVersion: v1
    metadata: {name: web}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
