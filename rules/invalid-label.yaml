id: invalid-label
severity: error
summary: A label or annotation has a key or value that the server refuses.
why: >
  A key is a name of up to 63 characters with an optional domain prefix. A label's value has up to 63 letters, digits,
  dashes, underscores and dots.
fix: >
  Shorten it or replace the other characters. Free text belongs in an annotation's value.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web, labels: {version: 1.4+build}}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web, labels: {version: 1.4_build}}
