id: wrong-type
severity: error
summary: A value is not of the type that its field takes.
why: >
  The server converts nothing. Unquoted, 8080 is a number and yes, no, on and off are booleans; quoted, "3" is a
  string.
fix: >
  Quote what is meant as text, unquote numbers, and check the dashes of lists.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data: {debug: yes}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data: {debug: "yes"}
