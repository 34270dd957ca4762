id: unpinned-image
severity: warning
summary: A workload's image has the tag latest, or none.
why: >
  A revision records the image's name, not its content. Pushing a new build changes no template, so nothing rolls; pods
  pick it up whenever they happen to restart; and an undo pulls the same new build again. Names that a build is meant to
  replace, such as IMAGE or the bare name of the workload, are not reported. Nor are images with a version in their
  name, those that an OpenShift trigger replaces, pause, and busybox when it only runs a given command.
fix: >
  Name a version tag or a digest.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: example.com/web:latest
silent:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: example.com/web:1.4
