id: dropped-field
severity: warning
summary: The server accepts the field and drops it, because its feature gate is off.
why: >
  The apply succeeds without a warning, and the setting has no effect.
fix: >
  Remove the field. If the cluster turns the gate on, say so with --feature-gates.
fires:
  args: [--kubernetes-version, "1.30"]
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{port: 80}]
      trafficDistribution: PreferClose
silent:
  args: [--kubernetes-version, "1.30"]
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{port: 80}]
