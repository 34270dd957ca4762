id: broken-gate
severity: error
summary: The planned change is outside a limit set by --min-available, --max-pods or --max-duration.
why: >
  A gate makes a limit on availability, pods or time binding. The cluster would accept the change, and then go past it.
fix: >
  Change the field that the finding points at, or loosen the gate.
fires:
  command: plan
  args: [--min-available, 100%]
  manifest: &web |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: web, image: "app:1.5"}]}
silent:
  command: plan
  args: [--min-available, 75%]
  manifest: *web
