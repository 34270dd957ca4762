id: ignored-text
severity: warning
summary: kubectl skips part of the file without a word.
why: >
  It reads one document between two --- lines. Text after ..., after a closing brace, or indented less than the first
  key is dropped, and so is an object that has a top-level items key.
fix: >
  Start each object with ---, and line its keys up.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    ...
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: api}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    ...
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: api}
