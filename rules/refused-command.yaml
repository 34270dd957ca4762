id: refused-command
severity: error
summary: kubectl would refuse this rollback, or this step of a scenario.
why: >
  An undo needs a revision that is still in the history, and a Deployment that is not paused. Only Deployments pause,
  DaemonSets do not scale, and a step about a pod or a container needs one that exists. A refused step changes nothing.
fix: >
  Name a revision, pod or container that exists, or resume the Deployment first.
fires:
  args: [--undo=7]
  manifest: &web |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: web, image: "app:1.5"}]}
  from: *web
silent:
  args: [--undo=1]
  manifest: *web
  from: *web
