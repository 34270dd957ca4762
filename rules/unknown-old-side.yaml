id: unknown-old-side
severity: note
summary: Part of the base revision could not be read or rendered.
why: >
  A fault in the old revision must not block the change that mends it. Without the old objects, a plan cannot tell what
  differs, and immutable fields go unchecked.
fix: Nothing in this change needs mending. Use --live or --from for an exact plan.
fires:
  args: [--base, HEAD]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
silent:
  args: [--base, HEAD]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
