id: unknown-rule
severity: warning
summary: The preroll/ignore annotation, or an ignore comment, names a rule that does not exist.
why: >
  It silences nothing.
fix: >
  Correct the id; preroll explain lists them all.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: web
      annotations: {preroll/ignore: duplicate-keys}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: web
      annotations: {preroll/ignore: duplicate-key}
