id: missing-separator
severity: warning
summary: Two objects follow each other without ---.
why: >
  They are read as one map, in which the second overwrites the first. The first is never applied.
fix: >
  Put a line with --- between them.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: api}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: api}
