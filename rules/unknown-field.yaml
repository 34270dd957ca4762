id: unknown-field
severity: error
summary: The kind has no field of that name in that place.
why: >
  kubectl asks the server for strict field validation, which refuses the whole object. Helm 3 and Argo CD do not ask
  for it and lose the field, so under them this is a warning.
fix: >
  Mend the spelling or the case, or move the field to the depth that the finding names. If the field is newer than the
  cluster, remove it.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    date: {mode: fast}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data: {mode: fast}
