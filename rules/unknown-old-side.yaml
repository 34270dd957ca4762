id: unknown-old-side
severity: note
summary: Part of the old side could not be read or rendered.
why: >
  A fault in the old revision must not block the change that mends it, and neither must a kind that the cluster forbids
  this user. Without the old objects, a plan cannot tell what differs, and immutable fields go unchecked.
fix: Nothing in this change needs mending. For an exact plan, supply what the note names, or take another old side.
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
