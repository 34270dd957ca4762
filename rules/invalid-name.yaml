id: invalid-name
severity: error
summary: A name breaks the naming rule for its kind or field.
why: >
  Names end up in DNS, URLs and file paths, so each has a rule for its characters and length.
fix: >
  Rename it, along with whatever refers to it.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: Web_Config}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web-config}
