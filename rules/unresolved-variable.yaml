id: unresolved-variable
severity: note
summary: A value was not checked, because it holds a ${VARIABLE}.
why: >
  Flux and envsubst replace these before the cluster sees them. As written the value would be refused, but what it
  will become is not known.
fix: >
  Give the value with --var NAME=VALUE, or under variables in .preroll.yaml.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: web-${ENV}
silent:
  args: [--var, ENV=prod]
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: web-${ENV}
