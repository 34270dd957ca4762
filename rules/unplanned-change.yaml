id: unplanned-change
severity: warning
summary: A change bears on pods, and could not be followed.
why: >
  "Unchanged", "new" and "passed" are claims, and preroll makes them only about what it understood. Where a target has a
  gate, this finding is an error, because a gate that could not be judged has not passed. That error takes the level
  that you give to broken-gate.
fix: Supply what the finding names, or plan against the cluster with --live.
fires:
  args: [--base, HEAD]
  from: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web
  manifest: &web |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: web, image: "app:1.5"}]}
silent:
  args: [--base, HEAD]
  from: *web
  manifest: *web
