id: changed-key
severity: warning
summary: An unquoted key is read as a boolean or a number, and changes.
why: >
  kubectl reads YAML 1.1, where y, no and on are booleans and 010 is 8. The cluster gets the keys true, false and 8.
fix: >
  Quote the key.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data:
      y: "2"
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data:
      "y": "2"
      8080: web
