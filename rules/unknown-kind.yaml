id: unknown-kind
severity: error
summary: The cluster does not serve that kind in that apiVersion.
why: >
  kubectl finds nowhere to send the object. Kinds are case-sensitive, and alpha and beta versions are off by default.
fix: >
  Mend the kind or the apiVersion. If the cluster turns on an alpha or beta API, pass its OpenAPI document to
  --schema.
fires:
  manifest: |
    apiVersion: v1
    kind: Configmap
    metadata: {name: web}
    data: {mode: fast}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data: {mode: fast}
