id: syntax-error
severity: error
summary: The file is not YAML or JSON that kubectl can read.
why: >
  kubectl stops at the first document that does not parse. The documents before it may already have been applied.
fix: >
  Mend the text at the marked place. Most often it is a tab, a wrong indent, or a value with ": " that needs quotes.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data:
      greeting: note: hello
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data:
      greeting: "note: hello"
