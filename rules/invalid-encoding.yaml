id: invalid-encoding
severity: warning
summary: The file is not UTF-8.
why: >
  kubectl replaces each byte that is not UTF-8 with U+FFFD, so the cluster stores other text than the file shows. In
  the example, \xE9 stands for the one byte that Latin-1 has for an accented e.
fix: >
  Save the file as UTF-8, or as UTF-16 with a byte order mark.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data:
      place: caf\xE9
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data:
      place: café
